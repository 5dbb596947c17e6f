-- Every step that must be atomic. The .lua files are one script, joined in the order that script.py gives.
-- ARGV: key prefix, this worker's id, the step's name, its arguments.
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

local function run_writes()
  for _ = 1, number() do
    local length = number()
    call(unpack(ARGV, cursor + 1, cursor + length))
    cursor = cursor + length
  end
end

local steps = {}
