#!/usr/bin/env python3
"""This script plays the whole game a move at a time. Time passes only when it is told to, so there is no hurry.

  tests/turnplay.py DIR start [LEVEL]     start a game in DIR, at the title or a level (name or path), and print its pid
  tests/turnplay.py DIR 'STEP; STEP ...'  do the steps, then write DIR/now.png (1280x720, as the player sees it)
  tests/turnplay.py DIR stop

Steps: wait SECONDS | down KEY | up KEY | tap KEY | point X Y | click X Y | look X Y | unlook | shot NAME
       zoom STEPS (in, or out if negative) | carry (taps whichever key is bound to carrying)
KEY is A, D, W, S, SPACE, LSHIFT, E, R, TAB, ESCAPE, RETURN, BACKSPACE, UP, DOWN...; X Y are pixels of the picture.
The cursor stays on its place in the world while the camera moves, but X Y always mean the picture as it is now.

Run it from the project's root, on Linux or macOS. The game runs with the Python in .venv, or in $BAMF_VENV, and keeps
its saves in DIR/home and its output in DIR/log.
"""

import fcntl
import os
import subprocess
import sys
import time
import traceback
from pathlib import Path
from threading import Thread

TICK = 1 / 60
TICKS_PER_FRAME = 5


class Controls:
    """These are the steps, each as a method that takes the step's words. They run in the game's process."""

    STEPS = "wait", "down", "up", "tap", "point", "click", "look", "unlook", "zoom", "carry", "shot"

    def __init__(self, app, folder):
        import pygame  # The client may run on a Python that lacks it.

        self._pygame, self._app, self._folder = pygame, app, folder
        self._mouse = 640, 360
        # SDL's dummy driver has no mouse to ask.
        pygame.mouse.get_pos = lambda: self._mouse
        pygame.mouse.get_focused = lambda: True
        app.cursor.reset()

    def run(self, script):
        """Do some steps, which are separated by semicolons, and return a line that says how the run stands."""
        for name, *words in (step.split() for step in script.split(";") if step.strip()):
            if name not in self.STEPS:
                raise ValueError(f"there is no step called {name}; the steps are {', '.join(self.STEPS)}")
            getattr(self, name)(*words)
        self.shot("now")
        state = self._app.scene.session.run.state
        return f"{state.status} at {state.tick * TICK:.1f} s; see {self._folder}/now.png"

    def wait(self, seconds):
        for left in range(round(float(seconds) / TICK), 0, -TICKS_PER_FRAME):
            self._app.frame(min(left, TICKS_PER_FRAME) * TICK + 1e-9, [])

    def down(self, key):
        self._send(self._pygame.KEYDOWN, scancode=getattr(self._pygame, f"KSCAN_{key.upper()}"))

    def up(self, key):
        self._send(self._pygame.KEYUP, scancode=getattr(self._pygame, f"KSCAN_{key.upper()}"))

    def tap(self, key):
        self.down(key)
        self.up(key)
        self.wait(TICK)

    def point(self, x, y):
        self._mouse = int(x), int(y)
        # This pointer goes straight to the pixel, wherever the cursor has drifted with the camera.
        self._pygame.event.clear()  # Nothing else takes the echoes of the game's own warps.
        self._app.cursor.reset()
        self._send(self._pygame.MOUSEMOTION, pos=self._mouse, rel=(0, 0), buttons=(0, 0, 0))

    def click(self, x, y):
        self.point(x, y)
        self._send(self._pygame.MOUSEBUTTONDOWN, pos=self._mouse, button=self._pygame.BUTTON_LEFT)
        self._send(self._pygame.MOUSEBUTTONUP, pos=self._mouse, button=self._pygame.BUTTON_LEFT)
        self.wait(TICK)

    def look(self, x, y):
        self.point(x, y)
        self._send(self._pygame.MOUSEBUTTONDOWN, pos=self._mouse, button=self._pygame.BUTTON_RIGHT)

    def unlook(self):
        self._send(self._pygame.MOUSEBUTTONUP, pos=self._mouse, button=self._pygame.BUTTON_RIGHT)

    def zoom(self, steps):
        for _ in range(abs(int(steps))):
            self._send(self._pygame.MOUSEWHEEL, precise_x=0, precise_y=1 if int(steps) > 0 else -1, flipped=False)

    def carry(self):
        from bamf.saves.bindings import Action

        scancode = int(self._app.settings.bindings[Action.CARRY][0].removeprefix("key "))
        self._send(self._pygame.KEYDOWN, scancode=scancode)
        self._send(self._pygame.KEYUP, scancode=scancode)
        self.wait(TICK)

    def shot(self, name):
        self._app.frame(0, [])
        self._pygame.image.save(self._app.window.compositor().picture(), self._folder / f"{name}.png")

    def _send(self, kind, **fields):
        self._app.frame(0, [self._pygame.Event(kind, fields)])


def serve(folder, level=None):
    """Run the game, and answer each request that comes down the named pipe until one says to stop."""
    from bamf.app.game import Game
    from bamf.app.launch import opened
    from bamf.level.files import find_level, level_id

    name = level and level_id(find_level(level))

    with opened("cpu") as app:
        controls = Controls(app, folder)
        game = Game(app, has_title=True)
        game.to_title()
        if name:
            game.start(name, resume=False)
        app.frame(0, [])
        while (request := (folder / "requests").read_text().strip()) != "stop":
            try:
                answer = controls.run(request)
            except Exception:
                answer = traceback.format_exc()
            (folder / "answers").write_text(answer + "\n")
        app.scene.leave()
    (folder / "answers").write_text("stopped\n")


def start(folder, *level):
    """Start the game in a process of its own, which holds a lock on its log for as long as it lives."""
    folder.mkdir(parents=True, exist_ok=True)
    if is_running(folder):
        sys.exit(f"a game is already running in {folder}")
    for pipe in (folder / "requests", folder / "answers"):
        pipe.unlink(missing_ok=True)
        os.mkfifo(pipe)
    python = Path(os.environ.get("BAMF_VENV", ".venv")).absolute() / "bin/python"
    environment = os.environ | {
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
        "BAMF_HOME": str(folder / "home"),
        "NUMBA_NUM_THREADS": "1",
    }
    with (folder / "log").open("w") as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        command = [python, __file__, folder, "serve", *level]
        print(subprocess.Popen(command, env=environment, stdout=log, stderr=log, start_new_session=True).pid)


def is_running(folder):
    try:
        with (folder / "log").open() as log:
            fcntl.flock(log, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except FileNotFoundError:
        return False
    except BlockingIOError:
        return True
    return False


def ask(folder, request):
    """Send a request and print the answer, or exit with an error once there is no game to give one."""
    answers = []

    def exchange():
        (folder / "requests").write_text(request)
        answers.append((folder / "answers").read_text())

    if is_running(folder):
        # Opening a named pipe waits for its other end, which a game that dies will never open.
        thread = Thread(target=exchange, daemon=True)
        thread.start()
        while thread.is_alive() and is_running(folder):
            thread.join(0.1)
        thread.join(0.5)  # A game that was told to stop ends just after it answers.
        while request.strip() == "stop" and is_running(folder):  # Until it has, no other can start here.
            time.sleep(0.05)
    if not any(answers):
        sys.exit(f"no game is running in {folder}; if one was started, {folder}/log says why it ended")
    print(answers[0], end="")


def main(folder=None, command=None, *level):
    if command is None:
        sys.exit(__doc__)
    folder = Path(folder).absolute()
    if command == "serve":
        serve(folder, *level)
    elif command == "start":
        start(folder, *level)
    else:
        ask(folder, command)


if __name__ == "__main__":
    main(*sys.argv[1:])
