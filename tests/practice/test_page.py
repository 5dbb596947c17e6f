"""The page in Chromium at phone width. Each test plays the bot's part itself."""

import asyncio
import io
import os
import shutil
from contextlib import asynccontextmanager

import pytest
from aiogram import Bot
from aiogram.client.default import DefaultBotProperties
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.types import BotCommand, BufferedInputFile, ForceReply
from PIL import Image
from playwright.async_api import async_playwright, expect
from yarl import URL

from bot.practice import practice_server

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not (CHROMIUM or os.getenv("CI")), reason="needs chromium on PATH")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture
async def page():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        page = await browser.new_page(viewport={"width": 360, "height": 700})
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        await browser.close()
    assert errors == []


@asynccontextmanager
async def served(folder, port=0):
    async with practice_server(folder, port) as practice:
        session = AiohttpSession(api=TelegramAPIServer.from_base(practice.api_url))
        async with Bot(practice.token, session, DefaultBotProperties(parse_mode="HTML")) as bot:
            yield practice.page_url, bot


async def heard(bot):
    [update] = await bot.get_updates(timeout=10, limit=1)
    await bot.get_updates(offset=update.update_id + 1)
    return update.event


async def write(page, text):
    await page.get_by_test_id("input").fill(text)
    await page.get_by_test_id("input").press("Enter")


async def test_buttons_answer_and_still_work_after_a_restart(tmp_path, page):
    at = page.get_by_test_id
    roll = {"text": "Бросить", "callback_data": "roll"}
    secret = {"text": "В личку", "url": "https://t.me/uchast_bot?start=roll_7"}
    async with served(tmp_path) as (url, bot):
        await page.goto(url)
        await at("hint-newgame").click()
        command = await heard(bot)
        assert command.text == "/newgame"
        await command.answer("Ход", reply_markup={"inline_keyboard": [[roll, secret]]})
        await at("person-player1").click()
        await at("button").first.click()
        tap = await heard(bot)
        assert (tap.data, tap.from_user.first_name) == ("roll", "Аня")
        await tap.answer("<b>4</b>")
        await expect(at("toast")).to_have_text("<b>4</b>")
    await expect(at("offline")).to_be_visible()
    async with served(tmp_path, URL(url).port) as (url, bot):
        await expect(at("offline")).to_be_hidden()
        await page.reload()
        await at("button").first.click()
        await (await heard(bot)).answer("Только вам", show_alert=True)
        await expect(at("alert-text")).to_have_text("Только вам")
        await at("alert-ok").click()

        await at("button").last.click()
        start = await heard(bot)
        assert (start.text, start.chat.id) == ("/start roll_7", tap.from_user.id)
        await at("person-gm").click()
        await start.answer("Тайна")
        await expect(at("person-player1").get_by_test_id("unread")).to_have_text("1")
        await expect(at("message")).to_have_count(0)
        await at("start").click()
        assert (await heard(bot)).from_user.first_name == "Марк"
        await at("person-player1").click()
        await expect(at("text").last).to_have_text("Тайна")
        await expect(at("unread")).to_have_count(0)


async def test_text_replies_commands_pins_and_files(tmp_path, page):
    at = page.get_by_test_id
    async with served(tmp_path) as (url, bot):
        await bot.set_my_commands([BotCommand(command="menu", description="Board")])
        await page.goto(f"{url}?lang=en")
        await write(page, typed := "<img src=x> <b>Бор & 'Аня' " + "я" * 90)
        said = await heard(bot)
        assert (said.from_user.first_name, said.from_user.language_code) == ("Mark", "en")
        await expect(at("text")).to_have_text(typed)
        assert await at("messages").evaluate("list => list.scrollWidth <= list.clientWidth")

        question = await said.reply("Name?", reply_markup=ForceReply(selective=True))
        await expect(at("replying")).to_contain_text("Name?")
        await at("person-player2").click()
        await expect(at("replying")).to_be_hidden()
        await at("person-gm").click()
        await write(page, "Kira")
        assert (await heard(bot)).reply_to_message.message_id == question.message_id
        await expect(at("replying")).to_be_hidden()

        await at("menu-button").click()
        await at("menu-command").click()
        assert (await heard(bot)).text == "/menu"
        lines = "line\n" * 40
        await said.answer(f"🎲 <b>try /help</b><blockquote expandable>{lines}</blockquote>")
        await at("command").get_by_text("/help").click()
        assert (await heard(bot)).text == "/help"
        await at("expandable").click()
        assert (await at("expandable").bounding_box())["height"] > 700

        await at("file").set_input_files({"name": "стол.json", "mimeType": "text/plain", "buffer": b"{}"})
        document = (await heard(bot)).document
        assert (await bot.download(document)).read() == b"{}"
        async with page.expect_download() as started:
            await at("document").click()
        saved = await (await started.value).path()
        assert await asyncio.to_thread(saved.read_bytes) == b"{}"
        Image.new("RGB", (900, 300)).save(png := io.BytesIO(), "PNG")
        await said.answer_photo(BufferedInputFile(png.getvalue(), "odds.png"))
        await expect(at("photo").locator("img")).to_have_js_property("naturalWidth", 900)

        await said.pin()
        await expect(at("message").first).not_to_be_in_viewport()
        await at("pinned").click()
        await expect(at("message").first).to_be_in_viewport()


async def test_an_ephemeral_command_and_its_answer_are_shown_to_one_person(tmp_path, page):
    at = page.get_by_test_id
    keys = [{"text": "Дальше", "callback_data": "go"}, {"text": "Печать", "copy_text": {"text": "ab12"}}]
    async with served(tmp_path) as (url, bot):
        await bot.set_my_commands([BotCommand(command="menu", description="Меню", is_ephemeral=True)])
        await page.goto(url)
        await write(page, "/menu")
        command = await heard(bot)
        await bot.send_message(
            command.chat.id,
            "Панель",
            reply_markup={"inline_keyboard": [keys], "force_reply": True},
            ephemeral_message_parameters={"receiver_user_id": command.from_user.id},
        )
        await bot.send_message(command.chat.id, "Всем")
        await expect(at("text")).to_have_text(["/menu", "Панель", "Всем"])
        await at("button").last.click()
        await expect(at("toast")).to_contain_text("ab12")
        await at("button").first.click()
        assert (await heard(bot)).message.ephemeral_message_id == 2
        await write(page, "ответ")
        assert (await heard(bot)).ephemeral_message_id == 3
        await at("person-player1").click()
        await expect(at("text")).to_have_text(["Всем"])
        await at("person-gm").click()
        await expect(at("text")).to_have_text(["/menu", "Панель", "Всем", "ответ"])
        await expect(at("only-you")).to_have_count(3)


async def test_inline_mode_pictures_and_drafts(tmp_path, page):
    at = page.get_by_test_id
    async with served(tmp_path) as (url, bot):
        await page.goto(url)
        await at("input").fill("недописано")
        await at("person-player1").click()
        await expect(at("input")).to_have_value("")
        await at("input").fill("@uchast_bot паника")
        query = await heard(bot)
        assert query.query == "паника"
        content = {"message_text": "<b>Паника</b> проходит", "parse_mode": "HTML"}
        await query.answer(
            [{"type": "article", "id": "1", "title": "Паника", "input_message_content": content}]
        )
        await at("inline-result").click()
        await expect(at("text")).to_have_text(["Паника проходит"])
        assert (await heard(bot)).via_bot.username == "uchast_bot"

        Image.new("RGB", (40, 30)).save(picture := tmp_path / "карта.png")
        await at("file").set_input_files(picture)
        assert (await heard(bot)).photo[0].width == 40
        await expect(at("photo")).to_be_visible()
        await page.reload()
        await at("person-gm").click()
        await expect(at("input")).to_have_value("недописано")


async def test_the_way_to_telegram_is_in_sight_on_a_phone(page, tmp_path):
    async with served(tmp_path) as (url, _):
        await page.goto(url)
        await page.get_by_test_id("telegram").click()
        await expect(page.get_by_test_id("alert-text")).to_contain_text("scripts/run setup")
        assert await page.evaluate("document.documentElement.scrollWidth") == 360
