"""Small packs, written as an author would write them."""

from necrodesk.desk import house_rules
from necrodesk.rules.common.house import changes
from tests.support.battles import Battle

_SCENARIO = """
[[scenarios]]
id = "trial"
name = "Trial"
summary = "Anything may happen."
victory = "The last gang wins."
uses = ["wipe-out"]
crews.any = { picked = "3" }
counters = [{ id = "crates", name = "Crate", start = "3" }]
"""
PLAIN_MARK = 'id = "carrier", name = "Carrier", text = "Carries it.", status = "house rule"'


def pack(body, version=2, edition="modern"):
    return f'format = "necrodesk-pack"\nversion = {version}\nedition = "{edition}"\n{body}\n'


def scenario(lines, version=2, edition="modern"):
    """A pack whose scenario, Trial, has the counter `crates` and the mark `carrier`."""
    marks = "" if "marks = " in lines else f"marks = [{{ {PLAIN_MARK} }}]\n"
    return pack(_SCENARIO + marks + lines, version, edition)


def trigger(moment, effects, more=""):
    fields = f'id = "event", name = "Event", moment = "{moment}", effects = [{effects}]'
    return f"triggers = [{{ {fields}{more} }}]"


def action(effects):
    return f'actions = [{{ name = "Try it", effects = [{effects}] }}]'


def marks_trigger(moment, effects):
    return f"marks = [{{ {PLAIN_MARK}, {trigger(moment, effects)} }}]"


def table(table_id, effects, version=2, edition="modern"):
    row = f'{{ low = 1, name = "Always", effects = [{effects}] }}'
    body = f'[[tables]]\nid = "{table_id}"\nname = "Ours"\ndice = "D6"\nrows = [{row}]'
    return pack(body, version, edition)


def saved(folder, text):
    path = folder / "ours.toml"
    path.write_text(text, "utf-8")
    return path


def checked(folder, text):
    """As `necrodesk check` does."""
    return house_rules.preview(saved(folder, text))


def battle_of(folder, text, scenario_id="trial", size=3):
    """At the first round's activations."""
    battle = Battle(scenario_id)
    battle.do(changes.take_in, house_rules.read(saved(folder, text)).rules, {}, "ours.toml")
    return battle.gangs(size=size).start_battle()
