-- What a chat sends next, and what follows from Telegram's answer.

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

-- A key that ends in a person and an id is for a panel that exists. Those go first: a new panel may get a deleted
-- one's id, and a crash may repeat the deletion.
local function next_panel(chat)
  local keys = call('HKEYS', P .. 'panels:' .. chat)
  for _, key in ipairs(keys) do
    if string.match(key, '%d:[1-9]%d*$') then return key end
  end
  return keys[1]
end

-- What a chat has to send, the most urgent first: {queue, key, what it is to the pace}.
local function waiting(chat, late)
  local found, results = {}, has_results(chat)
  local function add(queue, key, what)
    if key then found[#found + 1] = {queue, key, what} end
  end
  add('outbox', results and '', late and 'late' or 'result')
  add('panels', next_panel(chat), results and 'aside' or 'panel')
  add('edits', call('HKEYS', P .. 'edits:' .. chat)[1], results and 'aside' or 'panel')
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

local function hand_over(chat, queue, key, kind, limits, pressed)
  local box = P .. queue .. ':' .. chat
  if kind ~= '' then log_write(chat, kind, limits) end
  local messages = queue == 'outbox' and call('LRANGE', box, 0, limits.window > 0 and LOOKAHEAD - 1 or 0)
  local board = string.sub(key, 1, 6) == 'board:'
    and call('HMGET', P .. 'table:' .. string.sub(key, 7), 'board', 'board_sum', 'game', 'data')
  return {0, queue, key, messages or {call('HGET', box, key)}, kind, pressed or false, board}
end

local KINDS = {result = RESULT, late = RESULT, panel = RESULT, board = BOARD}

-- What a chat sends next, with its write counted:
-- {0, queue, key, messages, the write's kind, whether it is pressed, a board's table}.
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
  local log, group, soonest = call('LRANGE', P .. 'writes:' .. chat, 0, -1), tonumber(chat) < 0, math.huge
  for _, next in ipairs(found) do
    local queue, key, what = unpack(next)
    local allowed = when_allowed(what, group, log, limits, time)
    if allowed <= time then
      allowed = when_in_turn(chat, what, tonumber(turn), limits, time)
      if allowed <= time then
        local pressed = group and queue == 'outbox' and (turn or is_pressed(log, limits, time))
        return hand_over(chat, queue, key, KINDS[what] or EXTRA, limits, pressed and 1)
      end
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
