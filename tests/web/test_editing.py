"""Drawing, undo and kept work, in Chromium and in Firefox."""

from random import Random

import yaml

from tilefolio import solver

SMALL = "title: Small\nboard: 2x3\npieces: {set: dominoes, copies: 3}\n"
FILE_BOX = ".editor textarea"
UNDO, REDO = '[aria-label="Undo"]', '[aria-label="Redo"]'


def switch(user, file):
    user.click('nav [href="#start"]')
    user.click(f'[id="file-{file}"] .card')
    user.sees(".file .file-name", file)
    return user.settle()


def begin(user, app, text=SMALL):
    (app.folder / "small.yaml").write_text(text)
    user.visit(app.address)
    switch(user, "small.yaml")


def wait_for_file(user, app, file="small.yaml"):
    """What is on the page must come to be in the folder. Returns that, as YAML."""
    text = user.settle()
    user.until((app.folder / file).read_text, text)
    return yaml.safe_load(text)


def test_drawing_never_discards_typing_and_undo_knows_of_both(user, app):
    begin(user, app)
    user.click(FILE_BOX)
    user.press("End", control=True)
    user.type("fixed: [")
    user.sees(".lock", "of the file to go on drawing")
    user.stroke((0, 0))
    assert user.settle() == SMALL + "fixed: ["
    user.until((app.folder / "small.yaml").read_text, SMALL + "fixed: [")

    user.click(FILE_BOX)
    user.until(lambda: user.press("z", control=True) or user.settle(), SMALL)
    user.stroke((3, 0), (3, 1))
    assert wait_for_file(user, app)["board"] == ["####", "####"]
    drawn = user.text()
    user.click(FILE_BOX)
    user.press("z", control=True)
    assert user.settle() == SMALL
    user.reload()
    assert user.settle() == SMALL
    user.click(REDO)
    assert user.settle() == drawn


def test_fields_keep_their_text_and_pass_on_the_focus(user, app):
    begin(user, app)
    user.click("#tool-label")
    for cell, text in (((0, 0), "Jan"), ((1, 0), "Feb"), ((0, 1), "1-3")):
        user.stroke(cell)
        user.type(text)
    user.click("#piece-0")
    user.replace("#piece-name", "Tile")
    user.press("Tab")
    assert user.value("document.activeElement.id") == "piece-copies"
    user.type("2+")
    user.replace("#title", "Mine")
    user.reload()
    wait_for_file(user, app)
    puzzle = solver.load_puzzle(app.folder / "small.yaml")
    assert list(puzzle.labels.values()) == ["Jan", "Feb", "1", "2", "3"]
    assert (puzzle.title, puzzle.pieces[0].name, puzzle.pieces[0].fewest) == ("Mine", "Tile", 2)


def test_no_board_is_dropped_by_a_name_or_by_convex_boards(user, app):
    begin(user, app, "pieces: {set: dominoes, copies: 3}\nboards: {cat: 2x3, dog: 1x6}\n")
    user.replace("#board-name", "dog")
    boards = wait_for_file(user, app)["boards"]
    assert boards == {"dog": ["###", "###"], "dog 2": ["######"]}
    user.click("#convex")
    assert wait_for_file(user, app)["board"] == "convex"
    user.reload()
    user.click("#convex")
    assert wait_for_file(user, app)["boards"] == boards


def test_the_paper_moves_only_when_asked(user, app):
    begin(user, app)
    spots = [user.spot(1, row) for row in range(-1, -4, -1)]  # up to the paper's edge
    box = user.value(user.of("#paper", "getAttribute('viewBox')"))
    for spot in [*spots, spots[-1], spots[-1]]:
        user.drag([spot])
        user.settle()
    assert wait_for_file(user, app)["board"] == [".#.", ".#.", ".#.", "###", "###"]
    assert user.value(user.of("#paper", "getAttribute('viewBox')")) == box
    user.click('[aria-label="More room"]')
    user.until(lambda: user.value(user.of("#paper", "getAttribute('viewBox')")) != box)


def test_random_edits_undos_reloads_switches_and_restarts_lose_nothing(user, own_app):
    """The judge is a list of (title, cells) for each file, with a place in it for undo."""
    random, app = Random(24), own_app
    start = frozenset((row, column) for row in range(2) for column in range(3))
    files = ["a.yaml", "b.yaml"]
    past, future = {file: [("Small", start)] for file in files}, {file: [] for file in files}
    for file in files:
        (app.folder / file).write_text(SMALL)
    user.visit(app.address)
    switch(user, file := files[0])

    def in_folder(file):
        puzzle = solver.parse_puzzle((app.folder / file).read_text())
        return puzzle.title, puzzle.board

    def change(title, cells):
        past[file].append((title, cells))
        future[file].clear()

    def toggle():
        # The top row stays, so the file's cells keep the paper's coordinates.
        title, cells = past[file][-1]
        row, column = random.choice([(1, 0), (1, 1), (1, 2), (2, 0), (2, 2)])
        user.stroke((column, row))
        change(title, cells ^ {(row, column)})

    actions = ["draw"] * 6 + ["title", "undo", "undo", "redo", "reload", "switch"] * 3
    actions += ["restart", "draw while stopped"]
    random.shuffle(actions)
    for step, action in enumerate(actions):
        if action == "draw":
            toggle()
        elif action == "title":
            toggle()  # so that two titles in a row are two steps
            user.replace("#title", letter := chr(ord("A") + step % 26) if step else "Z")
            change(letter, past[file][-1][1])
        elif action == "undo" and past[file][1:]:
            user.click(UNDO)
            future[file].append(past[file].pop())
        elif action == "redo" and future[file]:
            user.click(REDO)
            past[file].append(future[file].pop())
        elif action == "reload":
            user.reload()
            user.settle()
        elif action == "switch":
            switch(user, file := files[file == files[0]])
        elif action == "restart":
            user.until(lambda file=file: in_folder(file), past[file][-1])
            app.stop()
            app.start(app.folder)  # on another port, where the browser has nothing
            user.visit(f"{app.address}#draw")
            user.sees(".file .file-name", file)
            user.settle()
        elif action == "draw while stopped":
            user.spot(0, 0)
            app.stop()
            toggle()
            user.sees("header", "Not saved yet")
            app.start(app.folder, port=app.port)
            user.visit(f"{app.address}#draw")
            user.settle()
    for file in files:
        user.until(lambda file=file: in_folder(file), past[file][-1])
        switch(user, file)
        for earlier in reversed(past[file][:-1]):
            user.click(UNDO)
            user.until(lambda file=file: in_folder(file), earlier)
    assert app.server.jobs.library.names() == files
