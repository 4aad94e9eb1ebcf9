"""The odds command."""

import click

from necrodesk.cli.lookups import look


@click.command()
@click.argument("campaign")
@click.argument("attacker")
@click.argument("weapon")
@click.argument("target")
@click.option("--short", is_flag=True, help="At Short range. Otherwise it is Long.")
@click.option("--cover", type=click.Choice(["partial", "full"]), help="The target's cover.")
@click.option("--aimed", is_flag=True, help="The attacker has aimed.")
@click.option("--charge", is_flag=True, help="The attacker charges, and fights with the weapon.")
@click.option("--facing", type=click.Choice(["front", "side", "rear"]), help="Of a vehicle.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with exact fractions.")
def odds(
    campaign: str,
    attacker: str,
    weapon: str,
    target: str,
    short: bool,
    cover: str | None,
    aimed: bool,
    charge: bool,
    facing: str | None,
    as_json: bool,
) -> None:
    """Give the exact odds of one attack.

    It comes from the front, on an unhurt target. A fighter who shares a name is given as GANG/NAME
    or GANG/NUMBER.
    """
    from necrodesk.cli import odds_job  # The other commands need no rules of battle.

    ticks = {}
    if short:
        ticks["short"] = "--short"
    if cover:
        ticks[cover] = "--cover"
    if aimed:
        ticks["aimed"] = "--aimed"
    if charge:
        ticks[odds_job.CHARGED] = "--charge"
    if facing:
        ticks[f"at-{facing}"] = "--facing"
    click.echo(odds_job.report(look(campaign), attacker, weapon, target, ticks, as_json))
