"""The settings under which the product is measured and fitted."""

from whosays.settings import Settings, load_settings


def default_settings() -> Settings:
    """The defaults, whatever lists or ranker this machine's reader has chosen.

    Their folders and threads are kept, and so is their say in how a missing model is downloaded.
    """
    own = load_settings()
    return Settings(
        home=own.home, models=own.models, threads=own.threads, offline=own.offline, proxy=own.proxy
    )
