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

-- Milliseconds until fewer than `most` writes lie in the last `window` of them.
local function wait_for_room(sent, most, window, time)
  local oldest = sent[most]
  return oldest and oldest + window - time or 0
end

-- Any one of the merged letters, but a board before tidying.
local function first_key(box)
  local keys = call('HKEYS', box)
  for _, key in ipairs(keys) do
    if string.sub(key, 1, 6) == 'board:' then return key end
  end
  return keys[1]
end

-- The next letter of a chat, with its write counted: {0, queue, key, letter, receipt, board id}.
-- {ms} if it is too early, and nothing once the lane is given up.
local function take(chat, limits)
  local lane, post = 'o' .. chat, P .. 'post:' .. chat
  if owner(lane) ~= ME then return {} end
  local parked, not_before, heard = unpack(call('HMGET', post, 'parked', 'not_before', 'heard'))
  local queue
  for _, name in ipairs({'outbox', 'edits', 'later'}) do
    if not queue and call('EXISTS', P .. name .. ':' .. chat) == 1 then queue = name end
  end
  if parked or not queue then
    if not queue and (not_before or heard) then call('DEL', post) end
    call('HDEL', LANES, lane)
    return {}
  end
  local time = now()
  local wait = (tonumber(not_before) or 0) - time
  if limits.window > 0 then
    local log = P .. 'sent:' .. chat
    local sent, spare = call('LRANGE', log, 0, -1), queue == 'later'
    wait = math.max(wait, wait_for_room(sent, spare and 1 or limits.burst, limits.burst_window, time))
    if tonumber(chat) < 0 then
      wait = math.max(wait, wait_for_room(sent, spare and limits.spare or limits.writes, limits.window, time))
    end
    if wait <= 0 then
      call('LPUSH', log, time)
      call('LTRIM', log, 0, limits.writes - 1)
      call('PEXPIRE', log, limits.window)
    end
  end
  if wait > 0 then return {wait} end
  local box = P .. queue .. ':' .. chat
  local key = queue == 'outbox' and '' or first_key(box)
  local letter = queue == 'outbox' and call('LINDEX', box, 0) or call('HGET', box, key)
  local board = string.sub(key, 1, 6) == 'board:' and call('HGET', P .. 'table:' .. string.sub(key, 7), 'board')
  return {0, queue, key, letter, redis.sha1hex(letter), board}
end

local function read_limits()
  local limits = {}
  limits.window, limits.writes, limits.spare, limits.burst_window, limits.burst =
    string.match(arg(), '(%d+) (%d+) (%d+) (%d+) (%d+)')
  for name, value in pairs(limits) do limits[name] = tonumber(value) end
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
    'game', 'data', 'version', 'chat', 'thread', 'board', 'board_sum', 'gm_seen')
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

-- Whether a chat's outbox has no room for the author's letter. A letter begins with its author and a bar.
local function crowded(chat, author, most, share)
  local outbox = P .. 'outbox:' .. chat
  local length = call('LLEN', outbox)
  if length >= most then return 'full' end
  if share == 0 or length < share then return false end
  local own = 0
  for _, letter in ipairs(call('LRANGE', outbox, 0, -1)) do
    if string.sub(letter, 1, #author + 1) == author .. '|' then own = own + 1 end
  end
  return own >= share and 'hasty'
end

-- All that one update does, or nothing. Returns {verdict}, or {'done', next update, letters to send now}.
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
  local author, chats = arg(), {}
  for i = 1, number() do
    local chat, most, share, reopen = arg(), number(), number(), arg()
    local verdict = most > 0 and crowded(chat, author, most, share)
    if verdict then return {verdict, chat} end
    chats[i] = {chat, reopen == '1'}
  end
  run_writes()
  if button ~= '' then
    call('LPUSH', spent, button)
    call('LTRIM', spent, 0, 99)
    call('EXPIRE', spent, 7 * 86400)
  end
  local letters = {}
  for _, entry in ipairs(chats) do
    local chat, reopen = entry[1], entry[2]
    if reopen then call('HDEL', P .. 'post:' .. chat, 'parked') end
    if claim('o' .. chat) then
      letters[#letters + 1] = {chat, take(chat, limits)}
    else
      if reopen then call('HSET', P .. 'post:' .. chat, 'heard', 1) end
      if owner('o' .. chat) == ME then letters[#letters + 1] = {chat} end
    end
  end
  if lane == '' then return {'done', false, letters} end
  call('LPOP', P .. 'inbox:' .. lane)
  return {'done', head_of_inbox(lane), letters}
end

-- Strikes off the letter that was dealt with, unless a newer one has taken its key, and takes the next.
function steps.next_letter()
  local limits, chat, queue, key, receipt, board = read_limits(), arg(), arg(), arg(), arg(), arg()
  local box = P .. queue .. ':' .. chat
  if queue == 'outbox' then
    local head = call('LINDEX', box, 0)
    if head and redis.sha1hex(head) == receipt then call('LPOP', box) end
  elseif queue ~= '' then
    local letter = call('HGET', box, key)
    if letter and redis.sha1hex(letter) == receipt then call('HDEL', box, key) end
  end
  -- Telegram counted the write somewhere between the call and its answer. The later end is the safe one.
  if queue ~= '' and limits.window > 0 then
    local log = P .. 'sent:' .. chat
    call('LPOP', log)
    call('LPUSH', log, now())
    call('PEXPIRE', log, limits.window)
  end
  if board ~= '' then
    local record = P .. 'table:' .. string.sub(key, 7)
    if call('HGET', record, 'chat') == chat then call('HSET', record, 'board', board) end
  end
  run_writes()
  return take(chat, limits)
end

function steps.hold_off()
  local post, pause = P .. 'post:' .. arg(), number()
  call('HSET', post, 'not_before', now() + pause)
end

-- Keeps a chat's letters until it is heard from again. Returns the newest.
function steps.park()
  local chat = arg()
  -- The refusal may be older than a Start that was pressed while the letter was on its way.
  if call('HDEL', P .. 'post:' .. chat, 'heard') == 1 then return false end
  call('HSET', P .. 'post:' .. chat, 'parked', 1)
  return call('LINDEX', P .. 'outbox:' .. chat, -1)
end

-- Posts a letter unless one with this key went lately.
function steps.post_once()
  local key, seconds, chat, letter = P .. arg(), arg(), arg(), arg()
  if call('SET', key, 1, 'NX', 'EX', seconds) then
    call('RPUSH', P .. 'outbox:' .. chat, letter)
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
  call('DEL', from, P .. 'edits:' .. old, P .. 'later:' .. old, P .. 'post:' .. old)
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
