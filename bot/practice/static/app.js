// The page: who is writing, which chat is open, and the talk with the server.

import { element, messageNode } from "./message.js";

const $ = (id) => document.getElementById(id);
const language = new URLSearchParams(location.search).get("lang") ?? "";
const TOAST_MS = 4000;
const INLINE_PAUSE_MS = 300;

let view; // the server's latest picture of the chats
let person = sessionStorage.person ?? "gm";
let place = sessionStorage.place ?? "group";
let chosenReply = null;
let menuOpen = false;
let toastTimer;
let inlineTimer;
let inline = null; // the bot's results for what is typed
let drawnChat;
const drawn = new Map(); // message id → its node and the data that it was drawn from
const dismissed = new Set(); // the questions that someone chose not to answer
const read = JSON.parse(localStorage.read ?? "{}");
const drafts = JSON.parse(sessionStorage.drafts ?? "{}"); // for each person and chat: the text, and what it answers

const me = () => view.people.find(({ key }) => key === person);
const chatKey = () => (place === "group" ? "group" : person);
const chat = () => view.chats[chatKey()];
const visible = (key) => view.chats[key].messages.filter(({ only }) => !only || only === me().id);
const lastId = (key) => view.chats[key].messages.findLast(({ id }) => id > 0)?.id ?? 0;
const questionKey = (question) => `${person} ${place} ${question.id}`;

// What a message's own buttons and links may do.
const page = {
  get labels() { return view.labels; },
  get language() { return view.language; },
  get username() { return view.bot.username; },
  sender: (id) => view.people.find((one) => one.id === id) ?? { key: "bot", name: view.labels.bot },
  say: (text) => post("say", {}, text),
  async tap(message, data) {
    const answer = await post("tap", { message, data }, null, false);
    if (answer?.url) page.open(answer.url);
    if (answer?.text) (answer.alert ? showAlert : showToast)(answer.text);
  },
  copy(text) {
    navigator.clipboard.writeText(text).catch(() => {}); // the toast shows the text either way
    showToast(view.labels.copied.replace("{text}", () => text));
  },
  open(address) {
    const url = new URL(address);
    if (url.host === "t.me" && url.pathname.toLowerCase() === `/${view.bot.username}`) {
      go(person, "private");
      if (url.searchParams.has("start")) page.say(`/start ${url.searchParams.get("start")}`);
    } else if (/^https?:$/.test(url.protocol)) {
      window.open(url, "_blank", "noopener");
    }
  },
  reply(message) {
    chosenReply = message;
    draw();
    $("input").focus();
  },
  reveal(id) {
    const node = drawn.get(id)?.node;
    node?.scrollIntoView({ block: "start" });
    node?.animate([{ filter: "brightness(0.75)" }, { filter: "none" }], 900);
  },
};

async function post(action, fields, body, scroll = true) {
  const query = new URLSearchParams({ lang: language, person, chat: place, ...fields });
  $("toast").hidden = true;
  if (scroll) $("messages").scrollTop = $("messages").scrollHeight;
  try {
    const response = await fetch(`/page/${action}?${query}`, { method: "POST", body });
    if (response.ok) return await response.json();
    showToast(await response.text());
  } catch {
    showToast(view.labels.offline);
  }
  return null;
}

function showToast(text) {
  $("toast").textContent = text;
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), TOAST_MS);
}

function showAlert(text) {
  $("alert-text").textContent = text;
  $("alert").showModal();
}

function keepDraft() {
  drafts[`${person} ${place}`] = { text: $("input").value, reply: chosenReply };
  sessionStorage.drafts = JSON.stringify(drafts);
}

function openDraft() {
  const draft = drafts[`${person} ${place}`];
  $("input").value = draft?.text ?? "";
  chosenReply = draft?.reply ?? null;
  askInline();
}

function go(newPerson, newPlace) {
  keepDraft();
  sessionStorage.person = person = newPerson;
  sessionStorage.place = place = newPlace;
  menuOpen = false;
  $("toast").hidden = true;
  openDraft();
  draw();
}

// "@bot words" asks the bot, once the typing pauses.
function askInline() {
  const [typed, asker, prefix] = [$("input").value, person, `@${view.bot.username} `];
  clearTimeout(inlineTimer);
  inline = null;
  if (!typed.toLowerCase().startsWith(prefix)) return;
  inlineTimer = setTimeout(async () => {
    const results = await post("inline", {}, typed.slice(prefix.length), false);
    if (results && typed === $("input").value && asker === person) inline = results;
    drawMenu();
  }, INLINE_PAUSE_MS);
}

function inlineItem({ id, title, description }) {
  const onclick = () => compose("choose", { result: id }, null);
  const parts = [element("b", {}, title), element("span", {}, description)];
  return element("button", { "data-testid": "inline-result", onclick }, ...parts);
}

function replyTarget() {
  const question = chat().questions[me().id];
  return chosenReply ?? (question && !dismissed.has(questionKey(question)) ? question : null);
}

function mark(button, selected, key) {
  const { messages } = view.chats[key];
  if (read[key] > lastId(key)) read[key] = lastId(key);
  const count = messages.filter(({ id, sender }) => sender === view.bot.id && id > (read[key] ?? 0)).length;
  button.setAttribute("aria-pressed", selected);
  button.querySelector(".unread")?.remove();
  if (count) button.append(element("em", { class: "unread", "data-testid": "unread", title: view.labels.unread }, count));
}

function drawMessages() {
  const list = $("messages");
  if (drawnChat !== chatKey()) {
    drawnChat = chatKey();
    drawn.clear();
    list.replaceChildren();
  }
  const gone = new Set(drawn.keys());
  let previous;
  for (const message of visible(chatKey())) {
    const source = JSON.stringify(message);
    const old = drawn.get(message.id);
    gone.delete(message.id);
    if (old?.source !== source) {
      const node = messageNode(message, page);
      if (old) old.node.replaceWith(node);
      else if (previous) previous.after(node);
      else list.prepend(node);
      drawn.set(message.id, { source, node });
    }
    previous = drawn.get(message.id).node;
    previous.classList.toggle("mine", message.sender === me().id);
  }
  for (const id of gone) {
    drawn.get(id).node.remove();
    drawn.delete(id);
  }
}

function drawMenu() {
  const typed = $("input").value.toLowerCase();
  const commands = chat().menus[me().id];
  const offered = menuOpen ? commands : commands.filter(({ command }) => typed && `/${command}`.startsWith(typed));
  const items = inline && !menuOpen ? inline.map(inlineItem) : offered.map(({ command, description }) => {
    const onclick = () => {
      if (!menuOpen) $("input").value = "";
      keepDraft();
      menuOpen = false;
      drawMenu();
      page.say(`/${command}`);
    };
    const parts = [element("b", {}, `/${command}`), element("span", {}, description)];
    return element("button", { "data-testid": "menu-command", onclick }, ...parts);
  });
  // Replacing a button between press and release would lose the tap.
  if (items.map((item) => item.textContent).join("") !== $("menu").textContent) $("menu").replaceChildren(...items);
  $("menu").hidden = !items.length;
  $("menu-button").disabled = !commands.length;
  $("menu-button").setAttribute("aria-expanded", menuOpen);
}

function draw() {
  const { labels } = view;
  const { pinned } = chat();
  const list = $("messages");
  const atEnd = drawnChat !== chatKey() || list.scrollHeight - list.scrollTop - list.clientHeight < 80;
  const fresh = place === "private" && !me().started;
  const target = replyTarget();

  read[chatKey()] = lastId(chatKey());
  for (const { key } of view.people) mark($(`person-${key}`), key === person, key);
  mark($("chat-group"), place === "group", "group");
  mark($("chat-private"), place === "private", person);
  localStorage.read = JSON.stringify(read);

  document.body.dataset.place = place;
  $("pinned").hidden = !pinned;
  $("pinned-text").textContent = pinned?.text;
  $("hint").hidden = visible(chatKey()).length > 0;
  $("hint-text").textContent = labels[`${place}_hint`];
  $("play").hidden = $("newgame").hidden = place !== "group";
  $("start").hidden = !fresh;
  $("composer").hidden = fresh;
  $("replying").hidden = !target;
  $("replying-name").textContent = target && page.sender(target.sender).name;
  $("replying-text").textContent = target?.text;
  $("input").placeholder = target?.placeholder ?? labels.write_as.replace("{name}", me().name);
  drawMenu();
  drawMessages();
  if (atEnd) list.scrollTop = list.scrollHeight;
}

async function compose(action, fields, body) {
  const text = $("input").value;
  const reply = replyTarget()?.id ?? "";
  $("input").value = "";
  const [draftKey, answered] = [`${person} ${place}`, chosenReply];
  menuOpen = false;
  chosenReply = null;
  askInline();
  keepDraft();
  if (!(await post(action, { ...fields, reply }, body))) {
    // What was refused goes back to the draft that it came from, even if another is open by now.
    keepDraft();
    if (!drafts[draftKey].text) drafts[draftKey] = { text, reply: answered };
    openDraft();
    keepDraft();
  }
  draw();
}

function setUp() {
  const { labels, languages } = view;
  document.documentElement.lang = view.language;
  document.title = labels.title;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = labels[node.dataset.text];
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = labels[node.dataset.label];
  const next = languages[(languages.indexOf(view.language) + 1) % languages.length];
  Object.assign($("language"), { href: `?lang=${next}`, textContent: next });
  for (const { key, name } of view.people) {
    const id = `person-${key}`;
    const role = element("small", {}, key === "gm" ? labels.gm : labels.player);
    const attributes = { id, "data-testid": id, "data-person": key, onclick: () => go(key, place) };
    $("people").append(element("button", attributes, element("b", {}, name), role));
  }

  $("chat-group").onclick = () => go(person, "group");
  $("chat-private").onclick = () => go(person, "private");
  $("telegram").onclick = () => showAlert(view.labels.setup);
  $("pinned").onclick = () => page.reveal(chat().pinned.id);
  $("play").onclick = () => {
    go(person, "private");
    page.say("/start");
  };
  $("newgame").onclick = () => page.say("/newgame");
  $("start").onclick = () => page.say("/start");
  $("attach").onclick = () => $("file").click();
  $("input").oninput = () => {
    keepDraft();
    askInline();
    drawMenu();
  };
  $("menu-button").onclick = () => {
    menuOpen = !menuOpen;
    drawMenu();
  };
  $("cancel-reply").onclick = () => {
    if (!chosenReply) dismissed.add(questionKey(replyTarget()));
    chosenReply = null;
    draw();
  };
  $("composer").onsubmit = (event) => {
    event.preventDefault();
    if ($("input").value.trim()) compose("say", {}, $("input").value);
  };
  $("input").onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    $("composer").requestSubmit();
  };
  $("file").onchange = async ({ target }) => {
    const [file] = target.files;
    if (file) await compose("upload", { name: file.name, caption: $("input").value }, file);
    target.value = "";
  };
}

async function listen() {
  let version = "";
  for (;;) {
    let state;
    try {
      const response = await fetch(`/page/state?${new URLSearchParams({ lang: language, version })}`);
      if (response.status === 204) continue;
      state = await response.json();
    } catch {
      $("offline").hidden = false;
      version = "";
      await new Promise((resolve) => setTimeout(resolve, 1000));
      continue;
    }
    const first = !view;
    ({ version, view } = state);
    $("offline").hidden = true;
    if (first) {
      setUp();
      openDraft();
    }
    draw();
  }
}

listen();
