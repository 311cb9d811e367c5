"""Firefox and WebKit as Linux distributions ship them, which Playwright cannot drive."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.processes import MissingProgramError, program


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    driver_path, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    if not (found := next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)):
        raise MissingProgramError("WebKit's MiniBrowser is not installed")
    options.binary_location = str(found)
    options.add_argument("--automation")
    with _screen() as display:
        service = webdriver.WebKitGTKService(driver_path, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def _screen():
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1400x900x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def shown(driver, selector):
    """Waits for it."""
    return WebDriverWait(driver, 30, 0.1).until(
        lambda _: driver.find_element(By.CSS_SELECTOR, selector), f"No {selector}"
    )
