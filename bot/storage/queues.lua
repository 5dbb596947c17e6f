-- Updates coming in, the commit that each makes, and the upkeep of lanes.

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

function steps.load() return load(arg(), arg(), arg(), arg()) end

-- Stores updates that were not seen before. For each: its lane, whether to start on it now and, for a
-- tap that can start, what `load` would give, which spares it a round trip.
function steps.accept()
  local seen_for, most, answers = number(), number(), {}
  for i = 1, number() do
    local seen, id, home, update, thread, named, user = P .. arg(), arg(), arg(), arg(), arg(), arg(), arg()
    local chat, slow = home, number()
    -- A private chat queues with the table it acts on, so that the table's moves keep their order.
    -- A file does not, as the table would wait while it is fetched and read.
    if tonumber(chat) > 0 and slow == 0 and not owner('i' .. chat) then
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

function steps.attempts()
  local lane = arg()
  local receipt = redis.sha1hex(call('LINDEX', P .. 'inbox:' .. lane, 0) or '')
  return tonumber(call('GET', P .. 'attempts:' .. lane .. ':' .. receipt)) or 0
end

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

-- One page of a journal: what is packed of it, and the entries that may follow those.
function steps.journal_page()
  local id, page, size = arg(), number(), number()
  local pages = P .. 'journal_pages:' .. id
  local beyond = page - call('LLEN', pages)
  local first = math.max(beyond, 0) * size
  return {call('LINDEX', pages, page), beyond >= -1 and call('LRANGE', P .. 'journal:' .. id, first, first + size - 1) or {}}
end

function steps.waiting_bytes()
  local bytes = 0
  for _, message in ipairs(call('LRANGE', P .. 'outbox:' .. arg(), 0, -1)) do bytes = bytes + #message end
  return bytes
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
