"""Faith: gaining dice in the End phase, and spending them on Articles."""

from collections.abc import Iterator
from functools import partial

from necrodesk.dice import parse
from necrodesk.dice.odds import chance
from necrodesk.model.asks import PASS, Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import Announce, GainFaith, InvokeArticle
from necrodesk.model.game import Model
from necrodesk.model.powers import Article
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.battle.faith_pool import gangs_with_faith, set_pool
from necrodesk.rules.common.battle.state import BROKEN, done_by, present
from necrodesk.rules.common.powers import workings
from necrodesk.rules.engine.asking import Asking, at_least, choose, roll
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import is_down
from necrodesk.rules.engine.tasks import Task
from necrodesk.rules.engine.testing import Test, take_test, take_tests
from necrodesk.words import dotted

_UNLISTED = "unlisted"
_USUAL_NEED = 5
_MOST_AT_ONCE = 10  # dice that are offered for one Article


def is_believer(play: Play, model: Model) -> bool:
    """Those from the gang's own list are, and those whom any gang may hire are not."""
    kind = play.pack.catalogue.fighter_types.get(model.fighter.type_id)
    if done_by(play, model).modifiers("believing").happens(usually=False):
        return True
    if kind is None:
        return model.fighter.category != "hired gun"
    return kind.gang == play.gangs[model.gang_id].type_id


def _believers(play: Play, gang_id: str) -> list[Model]:
    return [model for model in present(play.game, gang_id) if is_believer(play, model)]


def _steady(play: Play, models: list[Model]) -> list[Model]:
    return [each for each in models if BROKEN not in each.conditions and not is_down(play, each)]


def _counts(play: Play, gang_id: str) -> dict[str, int]:
    """What a Path's bonus can be for, by the fact that its modifier is given."""
    game = play.game
    believers = _believers(play, gang_id)
    enemies = [model for rival in game.rival_ids(gang_id) for model in game.force(rival)]
    standing = [model for model in enemies if model.on_battlefield]
    fallen = [model for model in enemies if is_down(play, model)]
    fallen += [m for m in enemies if m.status == "out_of_action" and m.out_in_round == game.round]
    ranks = [model.fighter.category for model in _steady(play, believers)]
    lead = len(_steady(play, present(game, gang_id))) - len(_steady(play, standing))
    return {
        "per-leader": ranks.count("leader") + ranks.count("champion"),
        "per-engaged": sum(model.status == "engaged" for model in believers),
        "per-fallen-enemy": len(fallen),
        "per-fighter-ahead": max(0, lead),
    }


def dice_due(play: Play, gang_id: str) -> list[Amount]:
    """The D6 that a gang rolls in the End phase, and what each is for."""
    rollers = _steady(play, _believers(play, gang_id))
    amounts = [Amount("fighters", len(rollers))]
    for model in rollers:
        own = done_by(play, model).modifiers("faith-dice")
        if own.number(1) != 1:
            amounts.append(Amount(f"{model.name}, {own.each[0].name}", own.number(1) - 1))
    gang = Occasion(play, gang_id)
    for fact, count in _counts(play, gang_id).items():
        for bonus in gang.modifiers("faith-bonus", facts=[fact]).amounts:
            amounts.append(Amount(bonus.reason, bonus.value * count))
    return [each for each in amounts if each.value]


def _gather(play: Play, gang_id: str) -> Asking[None]:
    had = play.game.side(gang_id).faith_dice
    most = len(_believers(play, gang_id))
    if had >= most:
        set_pool(play, gang_id, most, "One for each fighter is the limit")
        return
    due = dice_due(play, gang_id)
    gang = Occasion(play, gang_id)
    need = gang.modifiers("faith-need").number(_USUAL_NEED)
    ask = RollAsk(
        key="faith",
        prompt=f"Faith ({need}+)",
        detail=dotted(*(f"{each.value} for {each.reason}" for each in due)),
        dice="D6",
        rows=at_least(need, "Gained", "Nothing"),
    )
    count = sum(each.value for each in due)
    gained = (yield from take_tests(play, Test(ask, gang.modifiers("faith")), count)).count(PASS)
    set_pool(play, gang_id, min(most, had + gained), f"Gains {gained}")


def faith_tasks(play: Play) -> Iterator[Task]:
    for gang_id in gangs_with_faith(play):
        side = play.game.side(gang_id)
        if present(play.game, gang_id) and not side.quit and not play.game.outcome:
            heading = Heading(side.name, "Faith dice", gang_id)
            yield Task("faith", gang_id, heading, partial(_gather, gang_id=gang_id))


@handles(GainFaith)
def _gain_faith(play: Play, effect: GainFaith, cause: Cause) -> Asking[None]:
    gang_id = play.game.models[cause.fighter_id].gang_id
    gained = yield from roll("faith", f"{cause.name}: Faith dice", effect.dice)
    set_pool(play, gang_id, play.game.side(gang_id).faith_dice + gained, cause.name)


def articles_open(play: Play, model: Model) -> list[Article]:
    """Those of the Path that can be named as the fighter activates."""
    occasion = done_by(play, model)
    found = []
    for article in play.pack.catalogue.articles.values():
        on_the_path = occasion.modifiers("articles", facts=[f"path:{article.path}"])
        if on_the_path.happens(usually=False) and not article.out_of_turn:
            found.append(article)
    return found


def _choose_article(play: Play, model: Model) -> Asking[Article | None]:
    options = []
    for each in articles_open(play, model):
        barred = workings.why_no_target(play, each, model)
        options.append(Option(each.id, each.name, f"{each.threshold}+: {each.text}", barred=barred))
    if all(option.barred for option in options):
        return None
    return play.pack.catalogue.articles[(yield from choose("article", "Which Article?", options))]


def _choose_dice(article: Article, pool: int) -> Asking[int]:
    options = []
    for count in range(1, min(pool, _MOST_AT_ONCE) + 1):
        share = chance(parse(f"{count}D6"), article.threshold, None)
        options.append(Option(str(count), str(count), f"{float(share):.0%}"))
    detail = f"{article.text}. Their total must reach {article.threshold}."
    return int((yield from choose("dice", "How many Faith dice?", options, detail=detail)))


def _perform_untested(play: Play, model: Model, cause: Cause) -> Asking[None]:
    options = [Option(_UNLISTED, "An Article from your book")]
    for each in articles_open(play, model):
        barred = workings.why_no_target(play, each, model)
        options.append(Option(each.id, each.name, each.text, barred=barred))
    detail = "Which Articles are Universal is not known. Pick one that your card allows."
    chosen = yield from choose("article", "Which Article?", options, detail=detail)
    if chosen == _UNLISTED:
        yield from apply(play, [Announce("Perform the Article, with no dice.")], cause)
        return
    article = play.pack.catalogue.articles[chosen]
    target_id = yield from workings.name_target(play, article, model)
    play.log_fighter(model.id, f"{article.name} It works")
    touched = yield from workings.those_touched(play, article, model, target_id)
    yield from workings.take_effect(play, article, model, touched)


@handles(InvokeArticle)
def _invoke(play: Play, effect: InvokeArticle, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if effect.untested:
        yield from _perform_untested(play, model, cause)
        return
    pool = play.game.side(model.gang_id).faith_dice
    article = play.pack.catalogue.articles.get(effect.article)
    if pool and model.on_battlefield and not article:
        article = yield from _choose_article(play, model)
        workings.note(play, model.id, "no-article")
    if article is None or not pool:
        play.log_fighter(model.id, "No Article can be invoked")
        return
    target_id = yield from workings.name_target(play, article, model)
    count = yield from _choose_dice(article, pool)
    rows = at_least(article.threshold, "It works", "It fails")
    ask = RollAsk(
        key="invoke", prompt=article.name, detail=article.text, dice=f"{count}D6", rows=rows
    )
    rolled = yield from take_test(play, Test(ask, done_by(play, model).modifiers("threshold")))
    set_pool(play, model.gang_id, pool - count, f"{model.name} spends {count}")
    play.log_fighter(model.id, f"{article.name} {'It works' if rolled.passed else 'It fails'}")
    if rolled.passed:
        touched = yield from workings.those_touched(play, article, model, target_id)
        yield from workings.take_effect(play, article, model, touched)
        return
    failure = workings.cause_of(article, model)
    if effects := workings.effects_at(play, article, "miscast", failure):
        play.queue(failure, *effects)
