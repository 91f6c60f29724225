"""A turn of each game in WebKit and Firefox 102, by pointer alone. `make old-browsers` runs it.

Playwright drives only its own recent builds, so these use Selenium.
"""

import shutil
import time
from contextlib import suppress
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import reverse
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By

from games.engine.registry import GAMES
from tests.browser.table_page import ByTouch
from tests.cast import client_for
from tests.playing import computer, open_game, person
from tests.servers import wait_for

# Selenium's WebKit driver uses a part of Selenium that is deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = str(Path(shutil.which("geckodriver")).parent / "FirefoxApp/firefox")
    driver = webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))
    assert driver.capabilities["browserVersion"].startswith("102.")
    return driver


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Browser:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def goto(self, path):
        self.driver.get(self.url + path)

    def sign_in(self, who):
        name = settings.SESSION_COOKIE_NAME
        self.driver.add_cookie({"name": name, "value": client_for(who).cookies[name].value})

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def shows(self, selector):
        with suppress(WebDriverException):
            return self.find(selector).is_displayed()

    def click(self, selector):
        def clicked():
            with suppress(WebDriverException):  # Not there yet, or under the cover of a tap.
                self.find(selector).click()
                return True

        wait_for(lambda: not self.shows(".tap-cover"))
        wait_for(clicked)


class ByPointer(ByTouch):
    def press(self, selector):
        self.page.click(selector)

    def wait_until_shown(self, selector, text=""):
        wait_for(lambda: self.page.shows(selector) and text in self.page.find(selector).text)
        time.sleep(0.8)  # Selenium does not wait for cards to come to rest.


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1024, 768)
        yield driver


@pytest.fixture
def browser(driver, site, transactional_db):
    browser = Browser(driver, site.url)
    browser.goto("/")
    yield browser
    driver.delete_all_cookies()


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_turn(game, browser, student):
    browser.sign_in(student)
    seat = ByPointer(browser, open_game(game, [person(student), computer()])).open()

    while seat.seat.turn_count < 1 or seat.view.phase in ("score", "distance"):
        seat.make_best_move()

    assert seat.seat.answers_right == seat.seat.answers_asked > 0
    assert browser.find("#live").get_attribute("data-live-transport") == "stream"
    assert not browser.shows(".too-old")


def test_the_rules_open_and_close(browser, student):
    browser.sign_in(student)
    browser.goto(open_game("quad", [person(student), computer()]).get_absolute_url())
    assert not browser.shows("#rules")

    browser.click("header [popovertarget]")
    assert wait_for(lambda: browser.shows("#rules"))
    browser.click("#how-to-play [popovertarget]")

    assert wait_for(lambda: not browser.shows("#rules"))


def test_a_teacher_is_asked_before_a_code_is_replaced(browser, teacher, school_class):
    browser.sign_in(teacher)
    browser.goto(reverse("people:class-settings", args=[school_class.pk]))
    code = school_class.code
    assert not browser.shows("#replace-code")

    browser.click("[popovertarget=replace-code]")
    browser.click("#replace-code button:not([popovertarget])")

    assert wait_for(lambda: school_class.refresh_from_db() or school_class.code != code)
