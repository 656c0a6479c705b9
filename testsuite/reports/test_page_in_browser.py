"""Uses the page of gccgo-escape report in headless Chromium.  `make check-page` runs this."""

import os
import shutil
import sys
import unittest

from awkward_module import FILES, MARKUP, ModuleTest, place_of

MISSING = "escape: install the Debian packages chromium, chromium-driver and python3-selenium"
try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.common.by import By
    from selenium.webdriver.support.wait import WebDriverWait
except ImportError:
    sys.exit(MISSING)

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--window-size=1280,900"]


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or sys.exit(MISSING)
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    driver = shutil.which("chromedriver") or sys.exit(MISSING)
    return webdriver.Chrome(service=Service(driver), options=options)


class InBrowser(ModuleTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.page = cls.write_profiled_page()
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.browser.get(self.page.as_uri())

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector)

    def wait_for(self, selector, text):
        WebDriverWait(self.browser, 20).until(lambda _: self.texts(selector) == [text])

    def open_file(self, name):
        self.find("#files").find_element(By.PARTIAL_LINK_TEXT, name).click()
        self.wait_for("#file-name", name)

    def test_every_file_reads_as_it_was_written(self):
        self.find("#whole").click()
        for name in ("plain.go", "wíndows.go", "generated.go"):
            self.open_file(name)
            text = FILES[name].removeprefix("\ufeff").replace("\r", "")
            self.assertEqual(self.texts(".code"), text.split("\n")[:-1])

    def test_markup_stays_text(self):
        self.open_file("plain.go")
        self.find(f"#line-{place_of('markup')[1]} .chip").click()
        self.assertIn(MARKUP, self.texts(".detail")[0])
        self.assertEqual(self.texts("img"), [])
        self.assertEqual(self.browser.title, "example.org/awkward: escape report")

    def test_a_click_opens_the_flow_whose_steps_are_links(self):
        self.open_file("plain.go")
        chip = f"#line-{place_of('agree')[1]} .chip"
        self.find(chip).click()
        self.assertIn("moved to heap: leaked", self.find(".detail").text)
        self.find(".detail li:last-child a").click()
        self.wait_for(".chosen .number", str(place_of("the end of the flow")[1]))
        self.find(chip).click()
        self.assertEqual(self.texts(".detail"), [])

    def test_filters_narrow_the_sites_and_find_their_file(self):
        self.find("[data-choice=better]").click()
        self.assertEqual(self.texts("#source .chip code"), ["stored"])
        self.find("[data-choice=heap]").click()
        self.assertEqual(self.texts("#source .chip"), [])
        self.find("[data-choice=better]").click()
        self.find("#search").send_keys("GRÖ")
        self.assertEqual(self.texts("#source .chip code"), ["größe"])

    def test_parameters_and_folded_lines_come_on_request(self):
        self.open_file("plain.go")
        self.assertNotIn("given", self.texts("#source .chip code"))
        self.find("#parameters").click()
        self.assertIn("given", self.texts("#source .chip code"))
        self.assertEqual(self.texts("#line-1"), [])
        self.find(".gap").click()
        self.assertEqual(self.texts("#line-1 .code"), ["package awkward"])

    def test_the_hottest_site_is_a_click_away(self):
        self.open_file("generated.go")
        self.assertEqual(self.texts("#profile tr:first-child td")[0], "5,000")
        self.find("#profile tr:first-child .chip").click()
        self.wait_for(".chosen .number", str(place_of("hottest")[1]))
        self.assertIn("make([]*int, 4)", self.find(".detail").text)


unittest.main()
