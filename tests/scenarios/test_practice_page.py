"""A newcomer runs one command and plays in a browser."""

import asyncio
import os
import re
import shutil
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from bot.ui.texts import texts
from tests.operating.helpers import closed_port

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@asynccontextmanager
async def practice(folder, port):
    environment = {
        "PATH": os.environ["PATH"],
        "DATA_DIR": str(folder),
        "PYTHONPATH": str(Path(__file__).parents[2]),
    }
    command = ("-m", "bot", "practice", "--port", str(port))
    process = await asyncio.create_subprocess_exec(
        sys.executable, *command, cwd=folder, env=environment, stdout=asyncio.subprocess.PIPE
    )
    try:
        yield re.search(r"http://\S+", (await process.stdout.readline()).decode())[0]
    finally:
        process.terminate()
        assert await process.wait() == 0


@pytest.mark.skipif(not (CHROMIUM or os.getenv("CI")), reason="needs chromium on PATH")
async def test_a_check_is_called_before_a_restart_and_rolled_after_it(tmp_path):
    with closed_port() as port:
        pass
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        page = await browser.new_page(viewport={"width": 360, "height": 700})
        page.set_default_timeout(60_000)
        at, t = page.get_by_test_id, texts("ru")

        async def tap(person, label):
            await at(f"person-{person}").click()
            await at("button").filter(has_text=label).last.click()

        async with practice(tmp_path, port) as url:
            await page.goto(url)
            await at("hint-newgame").click()
            await tap("gm", "Эдем")
            await tap("player1", "Вступить")
            await tap("player1", t.plain("button.ready_character"))
            await expect(at("text").filter(has_text="Аня за столом").first).to_be_visible(timeout=60_000)
            await tap("gm", "Проверка")
            await tap("gm", "Опасная 5+")
            await tap("player1", "Выбрать навык")
            await expect(at("button").filter(has_text="Сноровка · 50%")).to_be_visible(timeout=60_000)
        async with practice(tmp_path, port) as url:
            await page.goto(url)
            await tap("player1", "Сноровка · 50%")
            await tap("player1", "Бросить · 50%")
            result = at("text").filter(has_text="Сноровка =")
            await expect(result).to_be_visible(timeout=60_000)
            text = await result.inner_text()
            die, total = re.search(r"🎲 (\d) \+ 1 Сноровка = (\d), нужно 5\+", text).groups()
        await browser.close()
    assert int(total) == int(die) + 1
    assert ("успех" if int(total) >= 5 else "провал") in text.splitlines()[0]


@pytest.mark.skipif(not (CHROMIUM or os.getenv("CI")), reason="needs chromium on PATH")
async def test_the_first_screen_leads_to_an_adventure(tmp_path):
    async with async_playwright() as playwright, practice(tmp_path, 0) as address:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        page = await browser.new_page(viewport={"width": 360, "height": 700})
        page.set_default_timeout(60_000)
        await page.goto(address)
        await page.get_by_test_id("hint-play").click()
        for label in ("Антоновка", "Накрыть дрон"):
            await page.get_by_test_id("button").filter(has_text=label).last.click()
        await expect(page.get_by_test_id("messages")).to_contain_text("Проходная", timeout=60_000)
