"""Playing with a keyboard alone."""

MOST_TABS = 200

_FOCUSED = """() => {
  const focused = document.activeElement;
  return focused === document.body ? "" : focused.ariaLabel || focused.labels?.[0]?.textContent || focused.textContent;
}"""
_CONTROLS = "a, button, input, select, summary, textarea, [role=button]"


class Keys:
    """A device's page, with no pointer."""

    def __init__(self, device):
        self.device, self.page = device, device.page

    @property
    def focused(self):
        """What has the focus, by the name that is read out. Empty if the focus has been lost."""
        return " ".join(self.page.evaluate(_FOCUSED).split())

    def tab_to(self, name):
        self._tab_until(lambda: name in self.focused and self._focus_matches(_CONTROLS), name)
        return self

    def presses(self, name):
        self.device.button(name).wait_for()
        self.tab_to(name).page.keyboard.press("Enter")
        return self

    def types(self, name, text):
        self.tab_to(name).page.keyboard.type(text)
        return self

    def chooses(self, first, name=""):
        """Tab to a group by its `first` (or ticked) choice, and go on with the arrows to `name`."""
        self.tab_to(first)
        for _ in range(MOST_TABS):
            if (name or first) in self.focused:
                self.page.keyboard.press("Space")
                return self
            self.page.keyboard.press("ArrowDown")
        raise AssertionError(f"The arrows never reach “{name}”")

    def opens(self, name):
        self.presses(name).device.form.wait_for()
        return self

    def submits(self):
        self._tab_until(lambda: self._focus_matches("#form footer button"), "the form’s button")
        self.page.keyboard.press("Enter")
        self.page.locator("#form:not([open])").wait_for(state="attached")
        return self

    def _focus_matches(self, selector):
        return self.page.evaluate("(selector) => document.activeElement.matches(selector)", selector)

    def _tab_until(self, is_there, name):
        for _ in range(MOST_TABS):
            if is_there():
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")
