"""Changes of type and rank. Each keeps what the fighter was before, so it can be taken back."""

from msgspec.structs import asdict, replace

from necrodesk.model.base import Category
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Calling, Fighter, Promotion, PromotionCause
from necrodesk.rules.common.roster.granted import with_free_skills
from necrodesk.rules.engine.play import Play
from necrodesk.words import with_article


def calling_of(fighter: Fighter) -> Calling:
    return Calling(**{field: getattr(fighter, field) for field in Calling.__struct_fields__})


def calling_as(play: Play, fighter: Fighter, kind: FighterType) -> Calling:
    """Special rules that did not come with the old type stay."""
    catalogue = play.pack.catalogue
    rules = {(rule.source, rule.figure): rule for rule in catalogue.rules_of(kind)}
    old = catalogue.fighter_types.get(fighter.type_id)
    if old:
        with_old_type = {(rule.source, rule.figure) for rule in catalogue.rules_of(old)}
        for rule in fighter.rules:
            if (rule.source, rule.figure) not in with_old_type:
                rules.setdefault((rule.source, rule.figure), rule)
    return Calling(
        type_id=kind.id,
        type_name=kind.name,
        category=kind.category,
        type_profile=kind.profile,
        rules=tuple(rules.values()),
        primary_sets=kind.primary_sets,
        secondary_sets=kind.secondary_sets,
        subtypes=catalogue.in_rank(fighter.subtypes, kind.category),
    )


def calling_in_rank(
    play: Play, fighter: Fighter, category: Category, kind: FighterType | None
) -> Calling:
    """With no `kind`, the gang's list has no type of that rank, and only the rank changes."""
    calling = calling_as(play, fighter, kind) if kind else calling_of(fighter)
    return replace(
        calling, category=category, subtypes=play.pack.catalogue.in_rank(calling.subtypes, category)
    )


def promoted(
    fighter: Fighter, to: Calling, promotion_id: str, cause: PromotionCause = ""
) -> Fighter:
    """The profile and the cost stay."""
    name = to.category.title() if to.type_name == fighter.type_name else to.type_name
    promotion = Promotion(promotion_id, name, calling_of(fighter), cause)
    if to.type_id != fighter.type_id:
        fighter = replace(fighter, entry_terms=None)  # They were the old type's.
    return replace(fighter, promotions=(*fighter.promotions, promotion), **asdict(to))


def _put_with_skills(play: Play, before: Fighter, now: Fighter) -> None:
    """The skills of its subtypes come and go with them."""
    skills_from = play.pack.catalogue.skills_from
    old, new = skills_from(before.subtypes), skills_from(now.subtypes)
    play.put_fighter(with_free_skills(play, now, old, new))


def change_calling(
    play: Play, fighter_id: str, to: Calling, cause: PromotionCause = "", shared_id: str = ""
) -> str:
    """Returns the promotion's id. Two that share an id are taken back together."""
    promotion_id = shared_id or play.new_id()
    fighter = play.fighter(fighter_id)
    _put_with_skills(play, fighter, promoted(fighter, to, promotion_id, cause))
    return promotion_id


def _without(fighter: Fighter, promotion: Promotion) -> Fighter:
    at = fighter.promotions.index(promotion)
    earlier, later = fighter.promotions[:at], fighter.promotions[at + 1 :]
    if not later:
        return replace(fighter, promotions=earlier, **asdict(promotion.before))
    # A later promotion stands, and now starts from where this one did.
    following = replace(later[0], before=promotion.before)
    return replace(fighter, promotions=(*earlier, following, *later[1:]))


def take_back_promotion(play: Play, gang_id: str, promotion_id: str) -> list[str]:
    """Says what each fighter whom it touched now is."""
    news = []
    for fighter in play.gangs[gang_id].fighters:
        for promotion in fighter.promotions:
            if promotion.id == promotion_id:
                now = _without(fighter, promotion)
                _put_with_skills(play, fighter, now)
                kind = with_article(now.type_name)
                if promotion is fighter.promotions[-1]:
                    news.append(f"{now.name} is {kind} again")
                else:
                    news.append(f"{now.name} stays {kind}, by a later promotion")
    return news


def undo_succession(play: Play, returned: Fighter) -> list[str]:
    """When a Leader is back, those who took over step aside, until one is left."""
    gang, news = play.gang_of(returned.id), []
    leaders = [each for each in gang.roster if each.category == "leader"]
    heirs = [f for f in leaders if f.promotions and f.promotions[-1].cause == "succession"]
    heirs.sort(key=lambda each: each.id == returned.id)
    for heir in heirs[: len(leaders) - 1]:
        news += take_back_promotion(play, gang.id, heir.promotions[-1].id)
    if len(leaders) - len(heirs) > 1:
        play.warn(
            returned.id, "The gang has another Leader too. Use Promote… to make one step down"
        )
    return news
