-- Updates coming in, and the commit that each makes.

-- A chat's own record, the table that the chat or a button names, that table's record, and a person's FSM
-- and choice of surface. Each read needs the one before it, so in Python they would be four trips.
local function load(asker)
  local moved = call('HGET', P .. 'chat:' .. asker.chat, 'moved')
  local chat = moved or asker.chat
  local here, language = unpack(call('HMGET', P .. 'chat:' .. chat, asker.thread, 'language'))
  local id = asker.table ~= '' and asker.table or here
  local record = id and call('HMGET', P .. 'table:' .. id,
    'game', 'data', 'told', 'script_sum', 'version', 'chat', 'thread', 'board', 'board_sum', 'gm_seen')
  record = record and record[2] and record
  local fsm = call('HMGET', P .. 'fsm:' .. (record and id or chat) .. ':' .. asker.user, 'state', 'data', 'version')
  return {moved, language, here, record, fsm, call('HGET', P .. 'chat:' .. asker.user, 'surface')}
end

function steps.load() return load(args) end

-- Whether a group's message is from someone at a table there that records all that its people write.
local function recorded(update)
  local id = update.user and call('HGET', P .. 'chat:' .. update.chat, update.thread)
  return id and call('HGET', P .. 'table:' .. id, 'recording') == '1'
    and call('SISMEMBER', P .. 'seats:' .. update.user, id) == 1
end

-- Stores updates that were not seen before. For each: its lane, whether to start on it now and, for a
-- tap or a message that can start, what `load` would give, which spares it a round trip.
function steps.accept()
  local answers = {}
  for i, update in ipairs(args.updates) do
    local lane, verdict = update.chat, 'seen'
    -- A private chat queues with the table it acts on, so that the table's moves keep their order.
    -- A file does not, as the table would wait while it is fetched and read.
    if tonumber(lane) > 0 and not update.has_file and not owner('i' .. lane) then
      local acts_on = call('HGET', P .. 'chat:' .. lane, '0')
      lane = acts_on and call('HGET', P .. 'table:' .. acts_on, 'chat') or lane
    end
    if update.chatter and not recorded(update) then
      verdict = 'chatter'
    elseif call('SADD', P .. update.seen, update.number) == 1 then
      call('EXPIRE', P .. update.seen, args.seen_seconds)
      if call('LLEN', P .. 'inbox:' .. lane) >= tonumber(args.most) then
        verdict = 'full'
      else
        call('RPUSH', P .. 'inbox:' .. lane, update.raw)
        verdict = claim('i' .. lane) and 'start' or 'queued'
      end
    end
    answers[i] = {lane, verdict, verdict == 'start' and update.user ~= nil and load(update)}
  end
  return answers
end

-- Whether a chat's outbox has no room for the author's message. A message begins with its author and a bar.
local function crowded(chat)
  local outbox, author = P .. 'outbox:' .. chat.id, args.author
  local length = call('LLEN', outbox)
  if length >= tonumber(chat.most) then return 'full' end
  if not chat.share then return false end
  if tonumber(call('GET', P .. 'rate:' .. chat.id .. ':' .. author) or 0) >= tonumber(args.rate) then return 'hasty' end
  local own, share = 0, tonumber(chat.share)
  for _, message in ipairs(length >= share and call('LRANGE', outbox, 0, -1) or {}) do
    if string.sub(message, 1, #author + 1) == author .. '|' then own = own + 1 end
  end
  return own >= share and 'hasty'
end

-- All that one update does, or nothing. Returns {verdict, chat, told before}, or
-- {'done', next update, chats to send to}.
function steps.commit()
  local inbox, spent = args.lane and P .. 'inbox:' .. args.lane, P .. 'spent:' .. args.chat
  if inbox and redis.sha1hex(call('LINDEX', inbox, 0) or '') ~= args.receipt then return {'gone'} end
  for _, guard in ipairs(args.guards) do
    if (call('HGET', P .. guard.key, guard.field) or '') ~= guard.value then return {'conflict'} end
  end
  if args.button and call('LPOS', spent, args.button) then return {'spent'} end
  for _, chat in ipairs(args.chats) do
    local verdict = chat.most and crowded(chat)
    if verdict then
      -- Someone is told once, until they have left off for a minute.
      return {verdict, chat.id, call('SET', P .. 'told:' .. chat.id .. ':' .. args.author, 1, 'EX', 60, 'GET')}
    end
  end
  run(args.writes)
  if args.button then
    call('LPUSH', spent, args.button)
    call('LTRIM', spent, 0, 99)
    call('EXPIRE', spent, 7 * 86400)
  end
  local mail = {}
  for _, chat in ipairs(args.chats) do
    local post, rate = P .. 'post:' .. chat.id, P .. 'rate:' .. chat.id .. ':' .. args.author
    if chat.share and call('INCR', rate) == 1 then call('PEXPIRE', rate, args.rate_window_ms) end
    if chat.reopen then call('HDEL', post, 'parked') end
    if claim('o' .. chat.id) then
      mail[#mail + 1] = {chat.id, look(chat.id, args.depth)}
    else
      if chat.reopen then call('HSET', post, 'heard', 1) end
      if owner('o' .. chat.id) == ME then mail[#mail + 1] = {chat.id} end
    end
  end
  if inbox then call('LPOP', inbox) end
  return {'done', inbox and head_of_inbox(args.lane) or false, mail}
end

return steps[step]()
