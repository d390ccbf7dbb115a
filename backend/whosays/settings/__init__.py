"""Settings, from flags, then `WHOSAYS_*` variables, then `settings.toml` in the home folder."""

from whosays.settings.loading import load_settings, save_setting
from whosays.settings.values import Network, RankerName, Settings, SourceName

__all__ = ["Network", "RankerName", "Settings", "SourceName", "load_settings", "save_setting"]
