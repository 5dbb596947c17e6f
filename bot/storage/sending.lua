-- An outbox's lease, the whole bot's budget, and striking off what was sent. mailbox.py calls these.

-- A mark in an outbox says that the cards before it that asked a question may lose their buttons. They are
-- moved here, in one step, as a commit may redraw one of them at any moment.
local function retire_if_mark(chat, message)
  local question, asked = string.match(message, '^0|retire (%x+)|'), P .. 'asked:' .. chat
  local cards = question and call('HGETALL', asked) or {}
  for i = 1, #cards, 2 do
    if string.sub(cards[i + 1], 1, #question) == question then
      call('HSETNX', P .. 'later:' .. chat, cards[i], string.sub(cards[i + 1], #question + 1))
      call('HDEL', asked, cards[i])
    end
  end
  return question
end

-- All that a chat has to send, as `read_mail` takes it. With nothing, the lane is given up in the same step.
-- Results and boards can be large, so they come only with a `depth`: the most results to read.
local function look(chat, depth)
  if owner('o' .. chat) ~= ME then return false end
  local outbox, post = P .. 'outbox:' .. chat, P .. 'post:' .. chat
  local head = call('LINDEX', outbox, 0)
  while head and retire_if_mark(chat, head) do
    call('LPOP', outbox)
    head = call('LINDEX', outbox, 0)
  end
  local panels, edits = call('HGETALL', P .. 'panels:' .. chat), call('HGETALL', P .. 'edits:' .. chat)
  local later, results, boards = call('HGETALL', P .. 'later:' .. chat), {}, {}
  local empty = not head and #panels + #edits + #later == 0
  if empty or call('HEXISTS', post, 'parked') == 1 then
    if empty then call('DEL', post) end
    call('HDEL', LANES, 'o' .. chat)
    return false
  end
  if tonumber(depth) > 0 then
    results = call('LRANGE', outbox, 0, depth - 1)
    for i = 1, #later, 2 do
      local id = string.match(later[i], '^board:(.+)')
      if id then boards[#boards + 1] = {later[i], call('HMGET', P .. 'table:' .. id, 'board', 'board_sum', 'game', 'data')} end
    end
  end
  return {
    now(), head and 1, results, panels, edits, later, boards, call('HMGET', post, 'not_before', 'turn', 'late'),
    call('LRANGE', P .. 'writes:' .. chat, 0, -1), call('EXISTS', P .. 'panels_count:' .. chat), call('GET', P .. 'turn'),
  }
end

local function log_write(log, ago)
  call('LPUSH', log.key, log.kind .. now() - ago)
  call('LTRIM', log.key, 0, log.length - 1)
  call('PEXPIRE', log.key, log.window_ms)
end

-- The whole bot's budget. Urgent writes line up for it; the others go while nobody is in line.
local function in_turn(chat, urgent, gap)
  local post, time = P .. 'post:' .. chat, now()
  local turn = urgent and tonumber(call('HGET', post, 'turn'))
  if turn then return turn <= time and call('HDEL', post, 'turn') end
  local free = math.max(tonumber(call('GET', P .. 'turn')) or 0, time - 4 * gap)
  if not urgent and free > time - 3 * gap then return false end
  call('SET', P .. 'turn', free + gap, 'PX', math.ceil(free + 6 * gap - time))
  if free > time then call('HSET', post, 'turn', free) end
  return free <= time
end

-- Counts a write before it is made, so that a crash cannot hide it from the budget.
local function spend(chat, write)
  local gap = tonumber(args.gap_ms)
  local granted = owner('o' .. chat) == ME and (gap == 0 or in_turn(chat, write.urgent, gap))
  if granted then log_write(write.log, 0) end
  return granted
end

-- Strikes off what was sent, unless a newer message has taken its key, and stores what follows from it.
local function strike_off(sent)
  local chat, box, next = sent.chat, P .. sent.queue .. ':' .. sent.chat, 1
  if sent.queue == 'outbox' then
    for _, message in ipairs(call('LRANGE', box, 0, args.within - 1)) do
      if not sent.receipts[next] then break end
      if redis.sha1hex(message) == sent.receipts[next] then
        call('LREM', box, 1, message)
        retire_if_mark(chat, message)
        next = next + 1
      end
    end
  elseif redis.sha1hex(call('HGET', box, sent.key) or '') == sent.receipts[1] then
    call('HDEL', box, sent.key)
  end
  run(sent.writes)
  if sent.log then log_write(sent.log, sent.ago_ms) end
  -- The table may have been deleted, or have moved to a supergroup, while its board was on its way.
  if sent.board and call('HGET', sent.board.table, 'chat') == chat then
    call('HSET', sent.board.table, unpack(sent.board.fields))
  end
  local asked = P .. 'asked:' .. chat
  if call('HLEN', asked) > tonumber(args.most_cards) then call('HDEL', asked, math.min(unpack(call('HKEYS', asked)))) end
end

-- For several chats at once. Each may have just sent something, or be asking for a write.
function steps.look()
  local replies = {}
  for i, one in ipairs(args.calls) do
    if one.queue then strike_off(one) end
    local granted = one.spend and spend(one.chat, one.spend) or false
    replies[i] = {granted, look(one.chat, granted and args.within or args.depth)}
  end
  return replies
end
