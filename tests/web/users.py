"""A user with a mouse and a keyboard, who works alike in Chromium and in Firefox."""

import json
import time

from marionette_driver.keys import Keys


class User:
    """A subclass gives `visit`, `reload`, `value`, `drag`, `press` and `type`."""

    def __init__(self, driver, patience):
        self.driver, self._seconds = driver, patience / 1000

    def until(self, get, wanted=None):
        """Wait for a function or a JavaScript expression to be true, or to equal `wanted`."""
        deadline = time.monotonic() + self._seconds
        while True:
            found = get() if callable(get) else self.value(get)
            if found if wanted is None else found == wanted:
                return found
            assert time.monotonic() < deadline, f"{get} is {found!r}, not {wanted!r}"
            time.sleep(0.02)

    def of(self, selector, attribute):
        return f"document.querySelector({json.dumps(selector)})?.{attribute}"

    def sees(self, selector, text):
        self.until(self.of(selector, f"textContent.includes({json.dumps(text)})"))

    def click(self, selector):
        """Wait until the element shows and has stopped moving, as a screen does while it loads."""
        script = (
            f"{self.of(selector, 'checkVisibility()')} && "
            f"({self.of(selector, 'scrollIntoView({block: `nearest`})')}, "
            f"{self.of(selector, 'getBoundingClientRect().toJSON()')})"
        )
        boxes = [None]

        def steady_box():
            boxes.append(self.value(script))
            return boxes[-1] == boxes[-2] and boxes[-1]

        box = self.until(steady_box)
        self.drag([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)])

    def replace(self, selector, text):
        self.click(selector)
        self.press("a", control=True)
        self.type(text)

    def spot(self, column, row):
        """Where a cell of the square grid is on the screen."""
        point = f"new DOMPoint({column + 0.5}, {row + 0.5})"
        found = self.until(
            f"{self.of('#paper .ruling', 'isConnected')} && "
            f"{point}.matrixTransform({self.of('#paper', 'getScreenCTM()')}).toJSON()"
        )
        return found["x"], found["y"]

    def stroke(self, *cells):
        self.drag([self.spot(*cell) for cell in cells])

    def text(self):
        return self.value(self.of(".editor textarea", "value"))

    def settle(self):
        """Wait until the text and the drawing agree. Returns the text."""
        self.until(self.of(".editor", "ariaBusy"), "false")
        return self.text()


class ChromiumUser(User):
    def visit(self, address):
        self.driver.goto(address)

    def reload(self):
        self.driver.reload()

    def value(self, expression):
        return self.driver.evaluate(expression)

    def drag(self, points):
        mouse = self.driver.mouse
        mouse.move(*points[0])
        mouse.down()
        for point in points[1:]:
            mouse.move(*point)
        mouse.up()

    def press(self, key, control=False):
        self.driver.keyboard.press("Control+" * control + key)

    def type(self, text):
        self.driver.keyboard.type(text)


class FirefoxUser(User):
    def visit(self, address):
        self.driver.navigate(address)

    def reload(self):
        self.driver.refresh()

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def drag(self, points):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        for index, (x, y) in enumerate(points):
            mouse.pointer_move(round(x), round(y), duration=0)
            if not index:
                mouse.pointer_down()
        mouse.pointer_up().perform()

    def press(self, key, control=False):
        key = getattr(Keys, key.upper()) if key[1:] else key
        keys = self.driver.actions.sequence("key", "keyboard")
        if control:
            keys.key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()
        else:
            keys.send_keys(key).perform()

    def type(self, text):
        keys = self.driver.actions.sequence("key", "keyboard")
        keys.send_keys(text.replace("\n", Keys.ENTER)).perform()
