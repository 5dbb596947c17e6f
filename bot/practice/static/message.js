// One message as DOM nodes. Text only ever becomes text nodes, so nothing typed can turn into markup.

const TAGS = { bold: "b", italic: "i", underline: "u", strikethrough: "s", code: "code", pre: "pre" };

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") node.onclick = value;
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

function entityNode(entity, content, children, page) {
  const toggle = (event) => event.currentTarget.closest(".folding, .spoiler").classList.toggle("open");
  switch (entity.type) {
    case "bot_command":
      return element("button", { class: "link", "data-testid": "command", onclick: () => page.say(content) }, content);
    case "text_link":
      if (!/^https?:\/\//i.test(entity.url)) return element("span", { class: "link" }, ...children);
      return element("button", { class: "link", title: entity.url, onclick: () => page.open(entity.url) }, ...children);
    case "spoiler":
      return element("span", { class: "spoiler", onclick: toggle }, ...children);
    case "blockquote":
      return element("blockquote", {}, ...children);
    case "expandable_blockquote":
      return element(
        "blockquote",
        { class: "folding", "data-testid": "expandable", onclick: toggle },
        element("div", {}, ...children),
        element("button", { class: "fold", "aria-label": page.labels.expand }),
      );
    default:
      return element(TAGS[entity.type] ?? "span", {}, ...children);
  }
}

// Entities come outermost first, and their offsets are UTF-16 units, as JavaScript's are.
function formatted(text, entities, start, end, page) {
  const nodes = [];
  while (entities.length && entities[0].offset < end) {
    const entity = entities.shift();
    const from = Math.max(entity.offset, start);
    const to = Math.max(from, Math.min(entity.offset + entity.length, end));
    nodes.push(text.slice(start, from));
    nodes.push(entityNode(entity, text.slice(from, to), formatted(text, entities, from, to, page), page));
    // A block ends its own line.
    start = /blockquote|^pre$/.test(entity.type) && to < end && text[to] === "\n" ? to + 1 : to;
  }
  return [...nodes, text.slice(start, end)];
}

function attachment(file, labels) {
  const href = `/page/file/${file.id}`;
  if (file.kind === "photo") {
    const image = element("img", { src: href, width: file.width, height: file.height, alt: labels.photo });
    return element("a", { class: "photo", "data-testid": "photo", href, target: "_blank" }, image);
  }
  const size = labels.kilobytes.replace("{size}", Math.ceil(file.size / 1024));
  return element(
    "a",
    { class: "document", "data-testid": "document", href, download: file.name },
    element("i", { "aria-hidden": "true" }, "↓"),
    element("span", {}, element("b", {}, file.name), element("small", {}, size)),
  );
}

function key(message, button, page) {
  const onclick = async ({ currentTarget: node }) => {
    if (button.url) return page.open(button.url);
    if (button.copy) return page.copy(button.copy);
    node.classList.add("waiting");
    await page.tap(message.id, button.data);
    node.classList.remove("waiting");
  };
  const attributes = { "data-testid": "button", "data-style": button.style, class: button.url && "url", onclick };
  return element("button", { ...attributes, disabled: button.url || button.data || button.copy ? null : "" }, button.text);
}

export function messageNode(message, page) {
  const { labels } = page;
  const sender = page.sender(message.sender);
  const time = new Date(message.date * 1000).toLocaleTimeString(page.language, { timeStyle: "short" });
  const text = formatted(message.text, [...message.entities], 0, message.text.length, page);
  const quoted = message.reply;
  const reply = () => page.reply({ id: message.id, sender: message.sender, text: message.text || message.file.name });
  const bubble = element(
    "div",
    { class: "bubble" },
    element("b", { class: "name" }, sender.name),
    message.only && element("small", { class: "note", "data-testid": "only-you" }, labels.only_you),
    message.via && element("small", { class: "note", "data-testid": "via" }, labels.via.replace("{bot}", page.username)),
    quoted &&
      element(
        "button",
        { class: "excerpt", "data-testid": "quoted", onclick: () => page.reveal(quoted.id) },
        element("b", {}, page.sender(quoted.sender).name),
        element("span", {}, quoted.text),
      ),
    message.file && attachment(message.file, labels),
    element("span", { class: "text", "data-testid": "text" }, ...text),
    element(
      "span",
      { class: "meta" },
      message.reaction && element("span", { class: "reaction", "data-testid": "reaction" }, message.reaction),
      element("button", { "data-testid": "reply", "aria-label": labels.reply, title: labels.reply, onclick: reply }),
      message.edited ? `${labels.edited} ${time}` : time,
    ),
  );
  const rows = message.rows.map((row) => element("div", { class: "row" }, ...row.map((b) => key(message, b, page))));
  const attributes = { "data-testid": "message", "data-id": message.id, "data-sender": sender.key };
  return element("article", { ...attributes, class: rows.length ? "wide" : null }, bubble, ...rows);
}
