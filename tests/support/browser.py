"""Headless Chromium and Firefox, driven as a reader would drive them. They reach only loopback."""

import contextlib
import os
import shutil

from support.program import cannot_run
from support.site import eventually

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service as ChromeDriver
    from selenium.webdriver.firefox.service import Service as GeckoDriver
except ImportError:
    webdriver = None

# WebDriver's codes for keys.
SHIFT, CONTROL, ALT, META = "\ue008", "\ue009", "\ue00a", "\ue03d"
TAB, ENTER, ESCAPE, BACKSPACE, DELETE = "\ue004", "\ue006", "\ue00c", "\ue003", "\ue017"
LEFT, UP, RIGHT, DOWN, HOME, END = "\ue012", "\ue013", "\ue014", "\ue015", "\ue011", "\ue010"

DESKTOP = 1280, 900


def programs(*names):
    """Selenium is always told their paths, so it never looks for one to download."""
    paths = [shutil.which(name) for name in names]
    if not (webdriver and all(paths)):
        cannot_run(f"a browser test needs python3-selenium, {' and '.join(names)}")
    return paths


class Page:
    """What both browsers do alike. Each adds `console`, `dark`, `set_viewport` and `forget`."""

    def __init__(self, folder):
        self.downloads = folder / "downloads"
        self.driver = self.start(folder)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.quit()

    def open(self, url):
        self.driver.get(url)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def find(self, selector):
        return eventually(lambda: self.all(selector))[0]

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def click(self, selector):
        self.find(selector).click()

    def double_click(self, selector):
        webdriver.ActionChains(self.driver).double_click(self.find(selector)).perform()

    def press(self, *keys):
        self.driver.switch_to.active_element.send_keys(*keys)

    def chord(self, *keys):
        """Holds the keys down in turn and then lets go: `chord(CONTROL, SHIFT, "z")`."""
        actions = webdriver.ActionChains(self.driver)
        for key in keys:
            actions.key_down(key)
        for key in reversed(keys):
            actions.key_up(key)
        actions.perform()

    def text(self, selector):
        return self.script("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

    def wait_for(self, selector, text):
        eventually(lambda: text in self.text(selector))

    def cells(self, selector):
        """The names of the board's cells that match."""
        return self.script("return [...document.querySelectorAll(`.board td${arguments[0]}`)]"
                           ".map((td) => td.dataset.cell)", selector)

    def line(self):
        """The board as one line."""
        return self.script("return [...document.querySelectorAll('[data-cell]')]"
                           ".map((td) => td.querySelector('.value')?.textContent || '.').join('')")

    def download(self, pattern):
        # Firefox holds the name with an empty file until the download is complete.
        return eventually(lambda: [path for path in self.downloads.glob(pattern)
                                   if path.stat().st_size])[0].read_bytes()

    def resize(self, width, height):
        """Gives this tab a viewport of exactly that many CSS pixels."""
        self.set_viewport(width, height)
        eventually(lambda: self.script("return [innerWidth, innerHeight]") == [width, height])

    def screenshot(self, path):
        assert self.driver.save_screenshot(str(path))

    @property
    def tab(self):
        return self.driver.current_window_handle

    def new_tab(self, url=None):
        """Opens a tab and goes to it. Gives what `switch_to` takes."""
        self.driver.switch_to.new_window("tab")
        self.resize(*DESKTOP)
        if url:
            self.open(url)
        return self.tab

    def switch_to(self, tab):
        self.driver.switch_to.window(tab)

    @contextlib.contextmanager
    def frame(self, selector="iframe"):
        """Within the block, everything acts on the page in that frame."""
        self.driver.switch_to.frame(self.find(selector))
        try:
            yield
        finally:
            self.driver.switch_to.parent_frame()

    def reset(self):
        """Leaves one blank tab and nothing saved. Gives what the old tabs left on the console."""
        old_tabs, logged = self.driver.window_handles, []
        self.switch_to(old_tabs[0])
        blank = self.new_tab()
        for tab in old_tabs:
            self.switch_to(tab)
            logged += self.console()
            self.driver.close()
        self.switch_to(blank)
        self.dark(False)
        self.forget()
        shutil.rmtree(self.downloads, ignore_errors=True)
        return logged + self.console()


class Browser(Page):
    """Chromium's headless shell, which costs much less than the browser around the same engine."""

    name = "chromium"
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
             "--disable-background-networking", "--disable-component-update",
             "--disable-dev-shm-usage", "--window-size=1280,1000", "--enable-bfcache",
             "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]

    def start(self, folder):
        options = webdriver.ChromeOptions()
        options.binary_location, driver = programs("chromium-headless-shell", "chromedriver")
        for flag in [*self.flags, f"--user-data-dir={folder / 'profile'}"]:
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.add_experimental_option("prefs", {
            "download": {"default_directory": str(self.downloads)}})
        options.set_capability("browserName", "chrome-headless-shell")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        started = webdriver.Chrome(service=ChromeDriver(driver), options=options)
        # The driver allows a tab's downloads only once it has been switched to.
        started.switch_to.window(started.current_window_handle)
        return started

    def console(self):
        """What was logged since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def dark(self, wanted=True):
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [
            {"name": "prefers-color-scheme", "value": "dark" if wanted else "light"}]})

    def set_viewport(self, width, height):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def forget(self):
        self.driver.execute_cdp_cmd("Storage.clearDataForOrigin", {
            "origin": "*", "storageTypes": "cookies,local_storage"})


class Firefox(Page):
    name = "firefox"
    # These add to the driver's own, which turn off updates, telemetry and safe browsing.
    preferences = {
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "network.trr.mode": 5,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
        "app.normandy.enabled": False,
        "dom.push.connection.enabled": False,
        "media.gmp-manager.updateEnabled": False,
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        "pdfjs.disabled": True,
        "dom.ipc.processPrelaunch.enabled": False,
        "dom.ipc.processReuse.unusedGraceMs": 60000,  # or each case starts new processes
    }

    def start(self, folder):
        options = webdriver.FirefoxOptions()
        options.binary_location, driver = programs("firefox-esr", "geckodriver")
        options.add_argument("--headless")
        for preference in {**self.preferences, "browser.download.dir": str(self.downloads)}.items():
            options.set_preference(*preference)
        # Firefox ends at once if it is about to connect to anything but loopback.
        environment = {**os.environ, "HOME": str(folder), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
        # By position, since Selenium's releases name the log differently.
        service = GeckoDriver(driver, 0, ["--allow-system-access", "--profile-root", str(folder)],
                              str(folder / "geckodriver.log"), environment)
        return webdriver.Firefox(service=service, options=options)

    def in_window(self, source, *arguments):
        """Runs a script in Firefox's own window, for what WebDriver has no command."""
        with self.driver.context("chrome"):
            return self.script(source, *arguments)

    def console(self):
        """The pages' script errors and breaches of policy since the last call."""
        return self.in_window("""
            const messages = Services.console.getMessageArray();
            Services.console.reset();
            return messages.filter((message) => message instanceof Ci.nsIScriptError
                && !(message.flags & (message.warningFlag | message.infoFlag))
                && (message.sourceName.startsWith("http") || message.category.startsWith("CSP")))
                .map((message) => message.message);""")

    def dark(self, wanted=True):
        self.in_window("Services.prefs.setIntPref("
                       "'layout.css.prefers-color-scheme.content-override', arguments[0])",
                       0 if wanted else 1)

    def set_viewport(self, width, height):
        # The window cannot be as narrow as a phone, but the page's box within it can.
        self.in_window("""
            const [width, height] = arguments;
            gBrowser.selectedBrowser.style.cssText = `min-width: ${width}px; max-width: ${width}px;
                min-height: ${height}px; max-height: ${height}px`;""", width, height)

    def forget(self):
        self.in_window("""
            const { CLEAR_COOKIES, CLEAR_DOM_QUOTA } = Ci.nsIClearDataService;
            return new Promise((done) =>
                Services.clearData.deleteData(CLEAR_COOKIES | CLEAR_DOM_QUOTA, done));""")
