// Turns ticks into lines of orders, and adds up their prices. It knows no rule of the game: each
// offer's words and figures are in its data attributes. It writes text, and never HTML.
"use strict";

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const heading = byId("lines").value;
const buyer = byId("buyer");
// Each has an offer's row and a count. A purchase also has the place of its buyer.
let ticks = [];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function boxOf(row) {
  return row.querySelector("input");
}

function buyerOf(row) {
  return row.dataset.buyers ? buyer.selectedIndex : null;
}

function tickOf(row) {
  return ticks.find((tick) => tick.row === row && tick.buyer === buyerOf(row));
}

function setTicked(row, wanted) {
  const tick = tickOf(row);
  if (wanted && !tick) makeWayFor(row);
  if (wanted && !tick) ticks.push({ row, buyer: buyerOf(row), count: 1 });
  if (!wanted && tick) untick(tick);
  const hire = row.closest(".hire");
  if (wanted && hire && !row.matches(".fee")) setTicked(hire.querySelector(".fee"), true);
}

// Ammunition brings its weapon with it, and a model's action takes the place of its last.
function makeWayFor(row) {
  const weapon = [...row.parentElement.children].find((each) => isWeaponOf(each, row) && isForTheBuyer(each));
  if (weapon) setTicked(weapon, true);
  const choice = row.closest(".one-of");
  if (choice) ticks = ticks.filter((each) => !choice.contains(each.row));
}

function isWeaponOf(row, ammunition) {
  const isBeside = row.parentElement === ammunition.parentElement;
  return isBeside && row.dataset.words === ammunition.dataset.needs;
}

function isForTheBuyer(row) {
  return !row.dataset.buyers || row.dataset.buyers.split(" ").includes(String(buyer.selectedIndex));
}

function untick(tick) {
  const loaded = ticks.filter((each) => each.buyer === tick.buyer && isWeaponOf(tick.row, each.row));
  const gone = [tick, ...kitOf(tick), ...loaded];
  ticks = ticks.filter((each) => !gone.includes(each));
}

function repeated(tick, words) {
  return Array(tick.count).fill(words);
}

function kitOf(tick) {
  const hire = tick.row.matches(".fee") ? tick.row.closest(".hire") : null;
  return ticks.filter((each) => hire && each !== tick && hire.contains(each.row));
}

function wordsOf(tick) {
  const words = tick.row.dataset.words;
  if (tick.buyer !== null) return buyer.options[tick.buyer].dataset.name + " buys " + words;
  if (!tick.row.matches(".fee")) return words;
  const name = tick.row.closest(".hire").querySelector("[type=text]").value.trim();
  if (!name) return words;
  // Quotes keep a name such as "Man with No Name" from being read as gear.
  return words + " called " + (/[,;.]| (with|w\/|and) /i.test(name) ? `"${name}"` : name);
}

function linesOf(tick) {
  const kit = kitOf(tick).flatMap((each) => repeated(each, wordsOf(each)));
  return repeated(tick, wordsOf(tick) + (kit.length ? " with " + kit.join(", ") : ""));
}

function orders() {
  // Sales come first, since they pay for the rest and make room for it.
  const sales = ticks.filter((tick) => tick.row.closest("#sell"));
  return [...sales, ...ticks.filter((tick) => !tick.row.closest("#sell, .kit"))];
}

function sum(figure, among = ticks) {
  return among.reduce((total, tick) => total + tick.count * (tick.row.dataset[figure] || 0), 0);
}

// What each tick costs. A discount that serves once goes to the first line that can have it.
function costs() {
  const spent = new Set(), found = new Map();
  for (const tick of orders().flatMap((each) => [each, ...kitOf(each)])) {
    const { prices, credits } = tick.row.dataset;
    const ways = prices ? JSON.parse(prices) : [[null, Number(credits || 0)]];
    let total = 0;
    for (let bought = 0; bought < tick.count; bought += 1) {
      const [discount, price] = ways.find(([each]) => !spent.has(each));
      if (discount !== null) spent.add(discount);
      total += price;
    }
    found.set(tick, total);
  }
  return found;
}

function smallButton(sign, label, action) {
  const button = element("button", { className: "button square" }, sign);
  button.setAttribute("aria-label", label);
  button.addEventListener("click", () => {
    action();
    show();
  });
  return button;
}

function chosenRow(tick) {
  const words = wordsOf(tick);
  const row = element("li", {}, element("div", {}, words + (tick.count > 1 ? " ×" + tick.count : "")));
  row.classList.toggle("with", Boolean(tick.row.closest(".kit")));
  row.append(tick.row.querySelector(":scope > b").cloneNode(true));
  if (tick.row.dataset.prices) row.lastChild.textContent = costs().get(tick);
  if (tick.buyer !== null || tick.row.closest(".kit")) {
    row.append(smallButton("+", "One more: " + words, () => (tick.count += 1)));
  }
  const fewer = () => (tick.count > 1 ? (tick.count -= 1) : untick(tick));
  row.append(smallButton("−", "Take off: " + words, fewer));
  return row;
}

function showTotals() {
  const has = byId("orders").dataset;
  const credits = [...costs().values()].reduce((total, each) => total + each, 0);
  const points = sum("points"), xp = sum("xp");
  const spent = [credits < 0 ? "Gains " + -credits + " credits" : credits + " credits"];
  const left = [has.credits - credits + " credits"];
  const faults = [];
  if (xp) spent.push(xp + " XP");
  if (points) spent.push(points + " TP");
  if (points) left.push(has.points - points + " TP");
  if (credits > Math.max(has.credits, 0)) faults.push(credits - has.credits + " credits short");
  if (points > Math.max(has.points, 0)) faults.push(points - has.points + " TP short");
  for (const learner of all("[data-learner]")) {
    const over = sum("xp", ticks.filter((tick) => learner.contains(tick.row))) - learner.dataset.hasXp;
    if (over > 0) faults.push(learner.dataset.learner + " is " + over + " XP short");
  }
  const dice = ticks.some((tick) => "rolled" in tick.row.dataset) ? ", before dice" : "";
  byId("total").textContent = spent.join(" · ");
  byId("left").textContent = (faults.length ? faults.join(" · ") : "Leaves " + left.join(" and ")) + dice;
  byId("left").className = faults.length ? "short" : "";
  byId("faults").replaceChildren(...faults.map((text) => element("p", { className: "warning" }, text + dice)));
}

function show() {
  for (const row of all("[data-words]")) boxOf(row).checked = Boolean(tickOf(row));
  byId("lines").value = [heading, ...orders().flatMap(linesOf)].join("\n");
  byId("lines").style.height = "auto";
  byId("lines").style.height = byId("lines").scrollHeight + 2 + "px";
  byId("chosen").replaceChildren(...orders().flatMap((tick) => [tick, ...kitOf(tick)]).map(chosenRow));
  byId("till").hidden = !ticks.length;
  byId("hint").hidden = ticks.length > 0;
  byId("copy").textContent = "Copy orders";
  showTotals();
}

function showShop() {
  const sought = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const each of all("[data-buyers]")) {
    const words = each.dataset.words;
    const isSought = !words || sought.every((word) => words.toLowerCase().includes(word));
    each.hidden = !isSought || !isForTheBuyer(each);
  }
  for (const shelf of all(".shelf")) {
    const count = all("li:not([hidden])", shelf).length;
    shelf.hidden = !count;
    shelf.querySelector("summary > small").textContent = count;
  }
  byId("no-goods").hidden = all(".shelf:not([hidden])").length > 0;
  show();
}

function copy() {
  // navigator.clipboard needs a secure context, which a chat's attachment may not be.
  const lines = byId("lines");
  lines.focus({ preventScroll: true });
  lines.setSelectionRange(0, lines.value.length);
  const isCopied = document.execCommand("copy");
  byId("copy").textContent = isCopied ? "Copied" : "Copy by hand";
  if (!isCopied) lines.scrollIntoView();
}

function anotherRecruit(button) {
  const hire = button.previousElementSibling.cloneNode(true);
  button.before(hire);
  hire.querySelector("[type=text]").value = "";
  setTicked(hire.querySelector(".fee"), true);
  show();
  hire.querySelector("[type=text]").focus();
}

for (const row of all("[data-words]")) {
  const box = element("input", { type: "checkbox" });
  box.setAttribute("aria-label", row.dataset.words);
  row.prepend(box);
}
// A tap that closes a rule's text must not also tick whatever is under it.
let wasReading = false;
document.addEventListener("pointerdown", () => {
  wasReading = CSS.supports("selector(:popover-open)") && all(":popover-open").length > 0;
});
document.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-words]");
  if (target.matches(".another")) {
    anotherRecruit(target);
  } else if (row && !target.closest("button")) {
    if (!wasReading) setTicked(row, !tickOf(row));
    show();
  }
  wasReading = false;
});
document.addEventListener("input", ({ target }) => {
  if (target.matches(".hire > input")) {
    setTicked(target.parentElement.querySelector(".fee"), true);
    show();
  }
});
byId("copy").addEventListener("click", copy);
document.body.classList.add("live");
if (buyer) {
  buyer.addEventListener("change", showShop);
  byId("search").addEventListener("input", ({ target }) => {
    for (const shelf of all(".shelf")) shelf.open = Boolean(target.value.trim());
    showShop();
  });
  showShop();
} else {
  show();
}
