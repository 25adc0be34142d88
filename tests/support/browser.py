"""Headless Chromium, driven as a reader would drive it."""

import os
import shutil

from support.program import cannot_run
from support.site import eventually

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
except ImportError:
    webdriver = None

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--disable-dev-shm-usage", "--window-size=1280,1000",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Browser:
    def __init__(self, folder):
        chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
        if not (webdriver and chromium and driver):
            cannot_run("install chromium, chromium-driver and python3-selenium")
        self.downloads = folder / "downloads"
        options = webdriver.ChromeOptions()
        options.binary_location = chromium
        for flag in [*FLAGS, f"--user-data-dir={folder / 'profile'}"]:
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.add_experimental_option("prefs", {
            "download.default_directory": str(self.downloads),
            "profile.default_content_setting_values.automatic_downloads": 1})
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Chrome(service=Service(driver), options=options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.quit()

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def find(self, selector):
        return eventually(lambda: self.all(selector))[0]

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def click(self, selector):
        self.find(selector).click()

    def press(self, *keys):
        self.driver.switch_to.active_element.send_keys(*keys)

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
        return eventually(lambda: list(self.downloads.glob(pattern)))[0].read_bytes()

    def console(self):
        """What was logged since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]
