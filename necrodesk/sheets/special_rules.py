"""What fighters' special rules do. The catalogue has only their names, and most are not known."""

from necrodesk.rules.play import Play

_MODERN = {
    "Claiming Bounties": "On taking a Captive, roll a D6: 3 or more pays D6×10 credits",
    "Dead, Not Alive": "The employer is paid half the value of each enemy who dies",
    "Devout Masses": "One Brethren and D3 Bonepickers join the crew for a battle",
    "Fast Learner": "Raising the same characteristic again costs no extra XP",
    "Gang Fighter": "Those with this rule must be at least half of the gang",
    "Gang Hierarchy": (
        'Passing the test against fleeing passes it for friends within 12" of a Leader, '
        'or 6" of a Champion. Has a post-battle action'
    ),
    "Gang Leader": "Leads the gang. A gang has only one",
    "Group Activation": 'Activates together with that many Ready friends within 3"',
    "Hot-headed": "When this fighter goes down, only Hot-headed friends take a Nerve test",
    "Outlaw": "Works only for Outlaw gangs",
    "Promotion": "With enough Advancements, may become the type named, in Downtime",
    "Tools of the Trade": "May own several equipment sets, and takes one to each battle",
    "We'll Get Our Bit": (
        "Fights the next battle free if neither bounty rule paid, on a 4+ if one did, "
        "and leaves if both did"
    ),
}
_CLASSIC = {
    "Explore": "Unless he went out of action, a 6 on a D6 after the game finds a territory",
    "Guide": "The gang may move its scenario roll up or down by 1",
}


def rule_effect(play: Play, name: str) -> str:
    """By its name without any bracket. A rule that is also a skill does what the skill does."""
    known = _CLASSIC if play.campaign.edition == "classic" else _MODERN
    skills = (skill.text for skill in play.pack.catalogue.skills.values() if skill.name == name)
    return known.get(name) or next(skills, "")
