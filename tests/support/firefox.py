"""Drives the extension in real, headless Firefox through Marionette."""

import os
import subprocess
import tempfile
from contextlib import ExitStack
from json import dumps
from pathlib import Path

from marionette_driver.addons import Addons
from marionette_driver.marionette import Marionette

from tests.support.daemon import wait_for

_PREFERENCES = {
    "marionette.port": 0,
    # Loopback bypasses the proxy, and all else goes to a closed port. No name is looked up.
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": 9,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": 9,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.forceResolve": "127.0.0.1",
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # Fewer processes start sooner.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
    "browser.startup.page": 0,
}
_ALLOW_IN_PRIVATE_WINDOWS = """
const grant = { permissions: ["internal:privateBrowsingAllowed"], origins: [] };
return ChromeUtils.importESModule("resource://gre/modules/ExtensionPermissions.sys.mjs")
  .ExtensionPermissions.add(arguments[0], grant);
"""
_MENU_ITEMS = """
const menu = document.getElementById("contentAreaContextMenu");
const items = menu.state === "open" ? [...menu.querySelectorAll(":scope > [id*='-menuitem-']")] : [];
"""
# The sidebar is not among Marionette's windows, so its own actor is asked directly.
_IN_SIDEBAR = """
const panel = document.getElementById("sidebar")?.contentDocument?.getElementById("webext-panels-browser");
const actor = panel?.browsingContext?.currentWindowGlobal?.getActor("MarionetteCommands");
const command = { script: arguments[0], args: [], opts: {} };
return actor?.sendQuery("MarionetteCommandsParent:executeScript", command)
  .catch(() => null) ?? null;
"""


class Firefox:
    def __init__(self, extension, addon_id):
        self._extension, self._addon_id = extension, addon_id

    def __enter__(self):
        with ExitStack() as stack:
            profile = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
            lines = (f"user_pref({dumps(name)}, {dumps(value)});\n" for name, value in _PREFERENCES.items())
            (profile / "user.js").write_text("".join(lines))
            flags = ["--headless", "--marionette", "--no-remote", "--remote-allow-system-access"]
            process = subprocess.Popen(
                ["firefox-esr", *flags, "--profile", profile],
                env={**os.environ, "HOME": str(profile)},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
            port_file = profile / "MarionetteActivePort"
            port = wait_for(lambda: port_file.exists() and port_file.read_text().strip(), "Firefox")
            self.driver = Marionette("127.0.0.1", port=int(port))
            self.driver.start_session()
            stack.callback(self.driver.delete_session)
            self._in_browser(_ALLOW_IN_PRIVATE_WINDOWS, self._addon_id)
            Addons(self.driver).install(str(self._extension), temp=True)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def open(self, url, private=False):
        if private:
            self.driver.switch_to_window(self.driver.open(type="window", focus=True, private=True)["handle"])
        self.driver.navigate(url)

    def use_menu(self, selector, label, select=True):
        """Right-click an element and choose the extension's item, which must be its only one."""
        element = self.driver.find_element("css selector", selector)
        selecting = "getSelection().selectAllChildren(arguments[0])" if select else "getSelection().empty()"
        self.driver.execute_script(selecting, [element])
        labels = _MENU_ITEMS + "return menu.state === 'open' && [items.map((item) => item.label)];"

        def offered():
            self._in_browser(_MENU_ITEMS + "menu.hidePopup();")
            self.driver.actions.sequence("pointer", "mouse").click(element, button=2).perform()
            return wait_for(lambda: self._in_browser(labels), "the menu")[0]

        # A menu opened before the add-on has started never gains its item.
        wait_for(offered, "the add-on's item")
        wait_for(lambda: self._in_browser(labels) == [[label]], f"the menu to offer {label}")
        self._in_browser(_MENU_ITEMS + "menu.activateItem(items[0]);")

    def in_sidebar(self, script):
        """What `script` returns in the sidebar, or None while that has not loaded."""
        return self._in_browser(_IN_SIDEBAR, script)

    def _in_browser(self, script, *arguments):
        with self.driver.using_context("chrome"):
            return self.driver.execute_script(script, arguments)
