-- Every step that must be atomic. ARGV: key prefix, this worker's id, the step's name, its arguments.
--
-- A lane is a chat's inbox ("i<chat>") or outbox ("o<chat>"). While it has work, `lanes` names the one
-- worker that serves it. Ownership only avoids wasted work: a commit is fenced by the inbox's head and
-- the table's version, so two workers on one lane still make each move once.
local P, ME, STEP = ARGV[1], ARGV[2], ARGV[3]
local call = redis.call
local LANES = P .. 'lanes'

local cursor = 3
local function arg()
  cursor = cursor + 1
  return ARGV[cursor]
end
local function number() return tonumber(arg()) end

local function now()
  local time = call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function owner(lane) return call('HGET', LANES, lane) end

local function claim(lane)
  return call('HSETNX', LANES, lane, ME) == 1
end

local function head_of_inbox(chat)
  if owner('i' .. chat) ~= ME then return false end
  local head = call('LINDEX', P .. 'inbox:' .. chat, 0)
  if not head then call('HDEL', LANES, 'i' .. chat) end
  return head
end

-- How far into an outbox the sender looks for results to merge.
local LOOKAHEAD = 40
local REMEMBERED_CARDS = 30

-- A mark in an outbox says that the cards before it that asked a question may lose their buttons.
local function marked_question(message) return string.match(message, '^0|retire (%x+)|') end

local function retire(chat, question)
  local asked = P .. 'asked:' .. chat
  local cards = call('HGETALL', asked)
  for i = 1, #cards, 2 do
    if string.sub(cards[i + 1], 1, #question) == question then
      call('HSETNX', P .. 'later:' .. chat, cards[i], string.sub(cards[i + 1], #question + 1))
      call('HDEL', asked, cards[i])
    end
  end
end

local function remember_card(chat, id, card)
  local asked = P .. 'asked:' .. chat
  call('HSET', asked, id, card)
  call('EXPIRE', asked, 14 * 86400)
  if call('HLEN', asked) > REMEMBERED_CARDS then
    call('HDEL', asked, math.min(unpack(call('HKEYS', asked))))
  end
end

local function has_results(chat)
  local outbox = P .. 'outbox:' .. chat
  while true do
    local head = call('LINDEX', outbox, 0)
    local question = head and marked_question(head)
    if not question then return head end
    call('LPOP', outbox)
    retire(chat, question)
  end
end

-- What a chat has to send, the most urgent first: {queue, key, what it is to the pace}.
local function waiting(chat, late)
  local found, results = {}, has_results(chat)
  local function add(queue, key, what)
    if key then found[#found + 1] = {queue, key, what} end
  end
  add('outbox', results and '', late and 'late' or 'result')
  for _, queue in ipairs({'panels', 'edits'}) do
    add(queue, call('HKEYS', P .. queue .. ':' .. chat)[1], results and 'aside' or 'late')
  end
  local keys = call('HKEYS', P .. 'later:' .. chat)
  for _, key in ipairs(keys) do
    if string.sub(key, 1, 6) == 'board:' then
      add('later', key, 'board')
      return found
    end
  end
  if #found == 0 then add('later', keys[1], 'tidying') end
  return found
end

-- The whole bot's budget. Chats with results line up for it; boards and tidying go while nobody is in line.
local function when_in_turn(chat, what, turn, limits, time)
  if limits.per_second == 0 then return 0 end
  local post, step = P .. 'post:' .. chat, 1000 / limits.per_second
  local urgent = what ~= 'board' and what ~= 'tidying'
  if turn and urgent then
    if turn <= time then call('HDEL', post, 'turn') end
    return turn
  end
  local free = math.max(tonumber(call('GET', P .. 'turn')) or 0, time - 4 * step)
  if not urgent and free > time - 3 * step then return time + 1000 end
  call('SET', P .. 'turn', free + step, 'PX', math.ceil(free + 6 * step - time))
  if free > time then call('HSET', post, 'turn', free) end
  return free
end

local function log_write(chat, kind, limits, name)
  local log = P .. (name or 'writes:') .. chat
  call('LPUSH', log, kind .. now())
  call('LTRIM', log, 0, limits.writes - 1)
  call('PEXPIRE', log, limits.window)
end

local function hand_over(chat, queue, key, kind, limits)
  local box = P .. queue .. ':' .. chat
  if kind ~= '' then log_write(chat, kind, limits) end
  local messages = queue == 'outbox' and call('LRANGE', box, 0, limits.window > 0 and LOOKAHEAD - 1 or 0)
  local board = string.sub(key, 1, 6) == 'board:'
    and call('HMGET', P .. 'table:' .. string.sub(key, 7), 'board', 'board_sum', 'game', 'data')
  return {0, queue, key, messages or {call('HGET', box, key)}, kind, board}
end

local KINDS = {result = RESULT, late = RESULT, board = BOARD}

-- What a chat sends next, with its write counted: {0, queue, key, messages, the write's kind, a board's table}.
-- {ms} if it is too early, and nothing once the lane is given up.
local function take(chat, limits)
  local lane, post = 'o' .. chat, P .. 'post:' .. chat
  if owner(lane) ~= ME then return {} end
  local parked, not_before, heard, turn, late =
    unpack(call('HMGET', post, 'parked', 'not_before', 'heard', 'turn', 'late'))
  local found = waiting(chat, late)
  if parked or #found == 0 then
    if #found == 0 and (not_before or heard or turn or late) then call('DEL', post) end
    call('HDEL', LANES, lane)
    return {}
  end
  local time = now()
  if (tonumber(not_before) or 0) > time then return {not_before - time} end
  for _, next in ipairs(found) do
    if next[1] == 'panels' and (limits.window == 0 or call('EXISTS', P .. 'panels_count:' .. chat) == 0) then
      return hand_over(chat, 'panels', next[2], '', limits)
    end
  end
  if limits.window == 0 then return hand_over(chat, found[1][1], found[1][2], '', limits) end
  local log, soonest = call('LRANGE', P .. 'writes:' .. chat, 0, -1), math.huge
  for _, next in ipairs(found) do
    local queue, key, what = unpack(next)
    local allowed = when_allowed(what, tonumber(chat) < 0, log, limits, time)
    if allowed <= time then
      allowed = when_in_turn(chat, what, tonumber(turn), limits, time)
      if allowed <= time then return hand_over(chat, queue, key, KINDS[what] or EXTRA, limits) end
      return {math.ceil(math.min(soonest, allowed) - time)}
    end
    soonest = math.min(soonest, allowed)
  end
  return {math.ceil(soonest - time)}
end

local function read_limits()
  local limits, next_number = {}, string.gmatch(arg(), '%d+')
  for _, name in ipairs({'window', 'writes', 'spare', 'burst_window', 'burst', 'gap', 'board_gap', 'per_second'}) do
    limits[name] = tonumber(next_number())
  end
  return limits
end

local function run_writes()
  for _ = 1, number() do
    local length = number()
    call(unpack(ARGV, cursor + 1, cursor + length))
    cursor = cursor + length
  end
end

-- A chat's own record, the table that the chat or a button names, that table's record, and a person's FSM
-- and choice of surface.
local function load(chat, thread, id, user)
  local moved = call('HGET', P .. 'chat:' .. chat, 'moved')
  local here, language = unpack(call('HMGET', P .. 'chat:' .. (moved or chat), thread, 'language'))
  if id == '' then id = here end
  local record = id and call('HMGET', P .. 'table:' .. id,
    'game', 'data', 'told', 'script_sum', 'version', 'chat', 'thread', 'board', 'board_sum', 'gm_seen')
  record = record and record[2] and record
  local fsm = call('HMGET', P .. 'fsm:' .. (record and id or moved or chat) .. ':' .. user, 'state', 'data', 'version')
  return {moved, language, here, record, fsm, call('HGET', P .. 'chat:' .. user, 'surface')}
end

local steps = {}

function steps.load() return load(arg(), arg(), arg(), arg()) end

-- Stores updates that were not seen before. For each: its lane, whether to start on it now and, for a
-- tap that can start, what `load` would give, which spares it a round trip.
function steps.accept()
  local seen_for, most, answers = number(), number(), {}
  for i = 1, number() do
    local seen, id, home, update, thread, named, user = P .. arg(), arg(), arg(), arg(), arg(), arg(), arg()
    local chat = home
    -- A private chat queues with the table it acts on, so that the table's moves keep their order.
    if tonumber(chat) > 0 and not owner('i' .. chat) then
      local acts_on = call('HGET', P .. 'chat:' .. chat, '0')
      chat = acts_on and call('HGET', P .. 'table:' .. acts_on, 'chat') or chat
    end
    local inbox, verdict = P .. 'inbox:' .. chat, 'seen'
    if call('SADD', seen, id) == 1 then
      call('EXPIRE', seen, seen_for)
      if call('LLEN', inbox) >= most then
        verdict = 'full'
      else
        call('RPUSH', inbox, update)
        verdict = claim('i' .. chat) and 'start' or 'queued'
      end
    end
    answers[i] = {chat, verdict, verdict == 'start' and named ~= '' and load(home, thread, named, user)}
  end
  return answers
end

function steps.head() return head_of_inbox(arg()) end

function steps.count_attempt()
  local attempts = P .. 'attempts:' .. arg() .. ':' .. arg()
  local count = call('INCR', attempts)
  call('EXPIRE', attempts, 86400)
  return count
end

-- Takes a deadly update off its inbox, keeps it a week for the operator, and posts a notice if one is given.
function steps.set_aside()
  local lane, receipt, chat, notice = arg(), arg(), arg(), arg()
  local inbox, kept = P .. 'inbox:' .. lane, P .. 'set_aside'
  if redis.sha1hex(call('LINDEX', inbox, 0) or '') == receipt then
    call('LMOVE', inbox, kept, 'LEFT', 'LEFT')
    call('LTRIM', kept, 0, 19)
    call('EXPIRE', kept, 7 * 86400)
    if notice then
      call('RPUSH', P .. 'outbox:' .. chat, notice)
      claim('o' .. chat)
    end
  end
  return head_of_inbox(lane)
end

-- One page of a journal: packed, or else as its entries. The list holds what follows the packed pages.
function steps.journal_page()
  local id, page, size, from, to = arg(), number(), number(), number(), number()
  local packed = P .. 'journal_pages:' .. id
  local first = (page - call('LLEN', packed)) * size
  if first < 0 then return call('LINDEX', packed, page) end
  return call('LRANGE', P .. 'journal:' .. id, first + from, first + to)
end

-- Whether a chat's outbox has no room for the author's message. A message begins with its author and a bar.
local function crowded(chat, author, most, share, rate)
  local outbox = P .. 'outbox:' .. chat
  local length = call('LLEN', outbox)
  if length >= most then return 'full' end
  if share == 0 then return false end
  if (tonumber(call('GET', P .. 'rate:' .. chat .. ':' .. author)) or 0) >= rate then return 'hasty' end
  if length < share then return false end
  local own = 0
  for _, message in ipairs(call('LRANGE', outbox, 0, -1)) do
    if string.sub(message, 1, #author + 1) == author .. '|' then own = own + 1 end
  end
  return own >= share and 'hasty'
end

-- All that one update does, or nothing. Returns {verdict, chat, told before}, or
-- {'done', next update, messages to send now}.
function steps.commit()
  local limits, lane, receipt = read_limits(), arg(), arg()
  if lane ~= '' then
    local head = call('LINDEX', P .. 'inbox:' .. lane, 0)
    if not head or redis.sha1hex(head) ~= receipt then return {'gone'} end
  end
  for _ = 1, number() do
    local key, field, expected = P .. arg(), arg(), arg()
    if (call('HGET', key, field) or '') ~= expected then return {'conflict'} end
  end
  local spent, button = P .. 'spent:' .. arg(), arg()
  if button ~= '' and call('LPOS', spent, button) then return {'spent'} end
  local author, rate, rate_window, chats = arg(), number(), number(), {}
  for i = 1, number() do
    local chat, most, share, reopen = arg(), number(), number(), arg()
    local verdict = most > 0 and crowded(chat, author, most, share, rate)
    if verdict then
      -- Someone is told once, until they have left off for a minute.
      return {verdict, chat, call('SET', P .. 'told:' .. chat .. ':' .. author, 1, 'EX', 60, 'GET')}
    end
    chats[i] = {chat, reopen == '1', most > 0 and share > 0}
  end
  run_writes()
  if button ~= '' then
    call('LPUSH', spent, button)
    call('LTRIM', spent, 0, 99)
    call('EXPIRE', spent, 7 * 86400)
  end
  local messages = {}
  for _, entry in ipairs(chats) do
    local chat, reopen = entry[1], entry[2]
    if entry[3] then
      local posted = P .. 'rate:' .. chat .. ':' .. author
      if call('INCR', posted) == 1 then call('PEXPIRE', posted, rate_window) end
    end
    if reopen then call('HDEL', P .. 'post:' .. chat, 'parked') end
    if claim('o' .. chat) then
      messages[#messages + 1] = {chat, take(chat, limits)}
    else
      if reopen then call('HSET', P .. 'post:' .. chat, 'heard', 1) end
      if owner('o' .. chat) == ME then messages[#messages + 1] = {chat} end
    end
  end
  if lane == '' then return {'done', false, messages} end
  call('LPOP', P .. 'inbox:' .. lane)
  return {'done', head_of_inbox(lane), messages}
end

local function strike_results(chat, receipts)
  local outbox = P .. 'outbox:' .. chat
  for _, message in ipairs(call('LRANGE', outbox, 0, LOOKAHEAD - 1)) do
    if receipts == '' then return end
    if redis.sha1hex(message) == string.sub(receipts, 1, 40) then
      receipts = string.sub(receipts, 41)
      call('LREM', outbox, 1, message)
      local question = marked_question(message)
      if question then retire(chat, question) end
    end
  end
end

-- Strikes off what was dealt with, unless a newer message has taken its key, and takes the next.
function steps.next_message()
  local limits, chat, queue = read_limits(), arg(), arg()
  if queue == '' then return take(chat, limits) end
  local key, receipts, logged, spent, late, id, memo = arg(), arg(), arg(), arg(), arg(), arg(), arg()
  if queue == 'outbox' then
    strike_results(chat, receipts)
    if late == '1' then call('HSET', P .. 'post:' .. chat, 'late', 1) else call('HDEL', P .. 'post:' .. chat, 'late') end
  else
    local box = P .. queue .. ':' .. chat
    local message = call('HGET', box, key)
    if message and redis.sha1hex(message) == receipts then call('HDEL', box, key) end
  end
  -- Telegram counted the write somewhere between the call and its answer. The later end is the safe one.
  if logged ~= '' then call('LPOP', P .. 'writes:' .. chat) end
  if limits.window > 0 then
    if spent ~= '' then
      log_write(chat, spent, limits)
    elseif queue == 'panels' then
      log_write(chat, EXTRA, limits, 'uncounted:')
    end
  end
  if string.sub(key, 1, 6) == 'board:' then
    local record = P .. 'table:' .. string.sub(key, 7)
    if call('HGET', record, 'chat') == chat then
      if id ~= '' then call('HSET', record, 'board', id) end
      if memo ~= '' then call('HSET', record, 'board_sum', memo) end
    end
  elseif memo ~= '' then
    remember_card(chat, id, memo)
  end
  run_writes()
  return take(chat, limits)
end

-- A third argument says that this was a 429: the chat's recent panels count as writes after all, and so will
-- its new ones for so many seconds.
function steps.hold_off()
  local chat, pause, wary = arg(), number(), arg()
  call('HSET', P .. 'post:' .. chat, 'not_before', now() + pause)
  if not wary then return end
  call('SET', P .. 'panels_count:' .. chat, 1, 'EX', wary)
  local log, uncounted = P .. 'writes:' .. chat, P .. 'uncounted:' .. chat
  local writes, life = call('LRANGE', uncounted, 0, -1), math.max(call('PTTL', log), call('PTTL', uncounted))
  if #writes == 0 then return end
  for _, write in ipairs(call('LRANGE', log, 0, -1)) do writes[#writes + 1] = write end
  table.sort(writes, function(a, b) return time_of(a) > time_of(b) end)
  call('DEL', log, uncounted)
  call('RPUSH', log, unpack(writes))
  call('PEXPIRE', log, life)
end

-- Keeps a chat's messages until it is heard from again. Returns the newest.
function steps.park()
  local chat = arg()
  -- The refusal may be older than a Start that was pressed while the message was on its way.
  if call('HDEL', P .. 'post:' .. chat, 'heard') == 1 then return false end
  call('HSET', P .. 'post:' .. chat, 'parked', 1)
  local messages = call('LRANGE', P .. 'outbox:' .. chat, -LOOKAHEAD, -1)
  while #messages > 0 and marked_question(messages[#messages]) do messages[#messages] = nil end
  return messages[#messages] or false
end

-- Posts a message unless one with this key went lately.
function steps.post_once()
  local key, seconds, chat, message = P .. arg(), arg(), arg(), arg()
  if call('SET', key, 1, 'NX', 'EX', seconds) then
    call('RPUSH', P .. 'outbox:' .. chat, message)
    if tonumber(chat) > 0 then call('HDEL', P .. 'post:' .. chat, 'parked') end
    claim('o' .. chat)
  end
end

-- A group has become a supergroup. Safe to repeat: Telegram says so up to three times.
function steps.migrate()
  local old, new = arg(), arg()
  local from, to = P .. 'chat:' .. old, P .. 'chat:' .. new
  local id, language = unpack(call('HMGET', from, '0', 'language'))
  if language then call('HSETNX', to, 'language', language) end
  if id then
    local record = P .. 'table:' .. id
    call('HSETNX', to, '0', id)
    call('HSET', record, 'chat', new)
    call('HDEL', record, 'board', 'board_sum')
    call('HINCRBY', record, 'version', 1)
  end
  call('DEL', from)
  for _, kind in ipairs({'panels:', 'edits:', 'later:', 'asked:', 'post:'}) do call('DEL', P .. kind .. old) end
  call('HSET', from, 'moved', new)
  while call('LMOVE', P .. 'outbox:' .. old, P .. 'outbox:' .. new, 'LEFT', 'RIGHT') do end
  claim('o' .. new)
end

-- Says that this worker lives, adopts the lanes of those that do not, and returns all of its own.
function steps.beat()
  local workers, time, patience = P .. 'workers', now(), number()
  -- First, as a Redis that is out of memory refuses a script only at its first write, and only one that adds.
  call('ZADD', workers, time + 1, ME)
  call('ZREMRANGEBYSCORE', workers, '-inf', time - patience)
  local lanes, mine, inbox, outbox = call('HGETALL', LANES), {}, 0, 0
  for i = 1, #lanes, 2 do
    local lane, worker = lanes[i], lanes[i + 1]
    if worker == ME or not call('ZSCORE', workers, worker) then
      if worker ~= ME then call('HSET', LANES, lane, ME) end
      mine[#mine + 1] = lane
      if string.sub(lane, 1, 1) == 'i' then
        inbox = inbox + call('LLEN', P .. 'inbox:' .. string.sub(lane, 2))
      else
        outbox = outbox + call('LLEN', P .. 'outbox:' .. string.sub(lane, 2))
      end
    end
  end
  return {mine, inbox, outbox, call('ZRANGEBYSCORE', P .. 'reminders', '-inf', time / 1000, 'LIMIT', 0, 50)}
end

-- One step several times over.
function steps.each()
  local step, replies = steps[arg()], {}
  for i = 1, number() do replies[i] = step() end
  return replies
end

return steps[STEP]()
