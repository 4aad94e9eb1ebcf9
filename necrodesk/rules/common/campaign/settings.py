"""The settings that a system lists, and what this campaign has made of them."""

from necrodesk.errors import Refused
from necrodesk.model.system import SystemSetting
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play


def setting_called(play: Play, setting_id: str) -> SystemSetting:
    for setting in system_of(play).settings:
        if setting.id == setting_id:
            return setting
    raise Refused(f"This campaign's system has no setting called “{setting_id}”.")


def value_of(play: Play, setting: SystemSetting) -> int | str:
    """The Arbitrator's, unless a change to the system has since ruled that out."""
    value = play.campaign.settings.get(setting.id, setting.default)
    return value if setting.allows(value) else setting.default


def number(play: Play, setting_id: str) -> int:
    return int(value_of(play, setting_called(play, setting_id)))


def choice(play: Play, setting_id: str) -> str:
    """The id of the option."""
    return str(value_of(play, setting_called(play, setting_id)))


def number_or(play: Play, setting_id: str, usual: int) -> int:
    """For a shared rule, which keeps its usual figure in a system that lists no such setting."""
    return number(play, setting_id) if _is_listed(play, setting_id) else usual


def is_chosen(play: Play, setting_id: str, option: str) -> bool:
    """For a shared rule. In a system that lists no such setting, no option is."""
    return _is_listed(play, setting_id) and choice(play, setting_id) == option


def _is_listed(play: Play, setting_id: str) -> bool:
    return any(each.id == setting_id for each in system_of(play).settings)


@command("change-settings")
def change_settings(play: Play, values: dict[str, int | str]) -> str:
    """A setting that is left out stays as it is. Nothing that has been played is changed."""
    for setting_id, value in values.items():
        setting = setting_called(play, setting_id)
        if not setting.allows(value):
            raise Refused(f"{setting.name} must be {setting.limits}.")
        if value != value_of(play, setting):
            play.update_campaign(settings=play.campaign.settings | {setting_id: value})
            play.log(f"{setting.name}: {setting.in_words(value)}")
    return "Change the settings"
