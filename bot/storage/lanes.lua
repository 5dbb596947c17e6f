-- Leases. The .lua files are one script, joined in the order that store.py gives: ARGV is a step's name and
-- its named arguments. Their numbers come as strings, as Lua would round a long id.
--
-- A lane is a chat's inbox ("i<chat>") or outbox ("o<chat>"). While it has work, `lanes` names the one
-- worker that serves it. Ownership only avoids wasted work: a commit is fenced by the inbox's head and
-- the table's version, so two workers on one lane still make each move once.
local step, args = ARGV[1], cmsgpack.unpack(ARGV[2])
local P, ME, call = args.prefix, args.worker, redis.call
local LANES = P .. 'lanes'
local steps = {}

local function now()
  local time = call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function owner(lane) return call('HGET', LANES, lane) end
local function claim(lane) return call('HSETNX', LANES, lane, ME) == 1 end

local function run(writes)
  for _, write in ipairs(writes) do call(unpack(write)) end
end

function steps.probe() run(args.writes) end

local function head_of_inbox(chat)
  if owner('i' .. chat) ~= ME then return false end
  local head = call('LINDEX', P .. 'inbox:' .. chat, 0)
  if not head then call('HDEL', LANES, 'i' .. chat) end
  return head
end

function steps.head() return head_of_inbox(args.lane) end

-- Says that this worker lives, adopts the lanes of those that do not, and returns all of its own.
function steps.beat()
  local workers, time = P .. 'workers', now()
  -- First, as a Redis that is out of memory refuses a script only at its first write, and only one that adds.
  call('ZADD', workers, time + 1, ME)
  call('ZREMRANGEBYSCORE', workers, '-inf', time - args.patience_ms)
  local lanes, mine, queued = call('HGETALL', LANES), {}, {inbox = 0, outbox = 0}
  for i = 1, #lanes, 2 do
    local lane, worker = lanes[i], lanes[i + 1]
    if worker == ME or not call('ZSCORE', workers, worker) then
      if worker ~= ME then call('HSET', LANES, lane, ME) end
      mine[#mine + 1] = lane
      local box = string.sub(lane, 1, 1) == 'i' and 'inbox' or 'outbox'
      queued[box] = queued[box] + call('LLEN', P .. box .. ':' .. string.sub(lane, 2))
    end
  end
  local due = call('ZRANGEBYSCORE', P .. 'reminders', '-inf', time / 1000, 'LIMIT', 0, 50)
  return {mine, queued.inbox, queued.outbox, due}
end
