"""Searching, copying and saving the listing and the source, in Chromium."""
import browser
import shaders
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

SHIFT = 8
SOURCE = "".join(f"float value{number} = {number}; // \xc3\xa9\r\n" for number in range(1, 1001))


class Tools(browser.InBrowser):
    def setUp(self):
        super().setUp()
        self.browser.execute_cdp_cmd("Browser.grantPermissions",
                                     {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
        self.shader = self.assemble(shaders.with_lines("long.glsl", 2, SOURCE, 1000))
        self.open(self.shader)
        self.texts = {"#listing": self.annotated(self.shader).splitlines(),
                      "#source": SOURCE.encode("latin-1").decode().splitlines()}

    def clipboard(self):
        return self.browser.execute_async_script("navigator.clipboard.readText().then(arguments[0])")

    def copy(self):
        ActionChains(self.browser).key_down(Keys.CONTROL).send_keys("c").key_up(Keys.CONTROL).perform()
        return self.clipboard()

    def mouse(self, action, section, number, modifiers=0, pixels=2):
        """At `pixels` into the line. WebDriver's own mouse does not keep a button down."""
        gutter = f'{section} .line[data-number="{number}"] .gutter'
        box = self.each(gutter, "getBoundingClientRect().toJSON()")[0]
        self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", {
            "type": f"mouse{action}", "x": box["right"] + pixels, "y": box["top"] + 10, "button": "left",
            "buttons": int(action != "Released"), "clickCount": 1, "modifiers": modifiers})

    def tool(self, section, label):
        self.find(f"nav [href='{section}']").click()
        return self.find(section).find_element(By.XPATH, f".//*[@class='tools']//*[text()='{label}']")

    def test_a_selection_is_copied_whole_however_far_it_scrolled(self):
        for section, lines in self.texts.items():
            for first, last in (100, 140), (900, 300):
                self.go_to_line(first, section)
                self.mouse("Pressed", section, first)
                self.mouse("Moved", section, first + 2)
                self.scroll_to(last - 5, section)
                self.mouse("Moved", section, last)
                self.mouse("Released", section, last)
                wanted = "".join(f"{line}\n" for line in lines[min(first, last) - 1:max(first, last) - 1])
                self.assertEqual(self.copy(), wanted)
                self.scroll_to(600, section)
                self.assertEqual(self.copy(), wanted)
                self.assertLess(len(self.each(f"{section} .line")), 80)

    def test_shift_extends_a_selection(self):
        self.go_to_line(10, "#source")
        for number, modifiers in (10, 0), (505, SHIFT):
            self.scroll_to(number - 5, "#source")
            self.mouse("Pressed", "#source", number, modifiers)
            self.mouse("Released", "#source", number, modifiers)
        self.find("#source .line-field + button").click()
        self.wait(lambda: self.status("#source") == "Copied 495 lines")
        self.assertEqual(self.clipboard().splitlines(), self.texts["#source"][9:504])

    def test_a_selection_can_start_and_end_in_a_link(self):
        self.search("%570 =")
        number, box = self.current_number(), self.link("%570").rect
        gutter = self.find("#listing .current .gutter").rect
        start = box["x"] - gutter["x"] - gutter["width"]
        for action, pixels in ("Pressed", 1), ("Moved", 12), ("Moved", 22), ("Released", 22):
            self.mouse(action, "#listing", number, pixels=start + pixels)
        self.assertEqual(self.copy(), "%57")
        for action in "Pressed", "Released":
            self.mouse(action, "#listing", number + 1, SHIFT, start + 22)
        self.assertEqual(self.copy().split(), [*self.texts["#listing"][number - 1].split(), "%57"])
        self.assertEqual(self.value("location.hash"), "#L1")

    def test_select_all(self):
        for section, lines in self.texts.items():
            self.go_to_line(500, section)
            self.press(Keys.CONTROL, "a")
            self.assertEqual(self.copy(), "\n".join(lines))
        self.find("nav a").click()
        self.press(Keys.CONTROL, "a")
        page = self.copy()
        source, listing = ("\n".join(self.texts[section]) for section in ("#source", "#listing"))
        before, after = page.split(f"{source}\nListing\n")
        self.assertIn("\nshader.bin\n", before)
        self.assertIn(f"{listing}\n", after)

    def test_copy_and_save_give_the_whole_text(self):
        def saved(section, name):
            self.tool(section, "Save").click()
            self.wait((folder / name).exists)
            return (folder / name).read_bytes()

        folder = self.folder / "saved"
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                                     {"behavior": "allow", "downloadPath": str(folder)})
        for section, lines in self.texts.items():
            self.tool(section, "Copy").click()
            self.wait(lambda: self.status(section) == f"Copied {len(lines):,} lines")
            self.assertEqual(self.clipboard().splitlines(), lines)
        self.assertEqual(saved("#listing", "shader.bin.txt").decode(), self.annotated(self.shader))
        self.assertEqual(saved("#source", "long.glsl"), SOURCE.encode("latin-1"))
        self.open(self.assemble(shaders.with_lines("../latin.glsl", 1, "caf\xe9\n")))
        self.assertEqual(saved("#source", "latin.glsl"), b"caf\xe9\n")

    def test_search_starts_from_the_view(self):
        field = self.find("#source [type=search]")
        self.scroll_to(300, "#source")
        field.send_keys("0;")
        self.assertEqual(self.current_number("#source"), 300)
        self.scroll_to(701, "#source")
        field.send_keys(Keys.ENTER)
        self.assertEqual(self.current_number("#source"), 710)
        self.scroll_to(101, "#source")
        field.send_keys(Keys.SHIFT, Keys.ENTER)
        self.assertIn(self.current_number("#source"), (110, 120, 130))
        self.assertTrue(self.is_in_window("#source .current"))
        found = self.current_number("#source")
        field.send_keys(Keys.CONTROL, "a", Keys.NULL, "value9", Keys.BACKSPACE)
        self.assertEqual(self.current_number("#source"), found)

    def test_whole_word(self):
        self.search("%57")
        self.assertEqual(self.status(), "1 of 11 lines")
        self.tool("#listing", "Whole word").click()
        self.assertEqual(self.status(), "1 of 1 line")
        self.assertRegex(self.current_line(), "^%57 = ")
        self.search("pIAdd")
        self.assertEqual(self.status(), "No line matches")

    def test_tab_leads_from_the_search_to_the_match(self):
        self.search("%570 =")
        self.press(Keys.TAB)
        self.press(Keys.TAB)
        self.assertTrue(self.value("document.activeElement.matches('#listing .current .gutter a')"))
        self.press(Keys.TAB)
        self.assertEqual(self.browser.switch_to.active_element.text, "%570")
        self.press(Keys.DOWN)
        self.assertRegex(self.current_line(), "^%571 = ")

    def test_go_to_line(self):
        for section, lines in self.texts.items():
            self.go_to_line("1,000", section)
            self.assertEqual(self.current_line(section), lines[999].strip())
            self.assertTrue(self.is_in_window(f"{section} .current"))
            for wrong in 0, len(lines) + 1, "x":
                self.go_to_line(wrong, section)
                self.assertEqual(self.status(section), f"Type a line from 1 to {len(lines):,}")
