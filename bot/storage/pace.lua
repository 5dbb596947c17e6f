-- When a chat may be written to. Pure functions, which stand before queues.lua in one script.
--
-- A group's writes are spent with foresight. It may always have a result `gap` after the last one, and a
-- board `board_gap` after the last one. Any other write goes only if the limit still has room for all of those.
--
-- `log` holds the chat's last writes, newest first: a letter for the kind, then the time.
local RESULT, BOARD, EXTRA = 'r', 'b', 'x'

local function time_of(write) return tonumber(string.sub(write, 2)) end

-- Each of these gives a time. 0 is long ago.
local function when_fewer_than(most, window, log)
  return log[most] and time_of(log[most]) + window or 0
end

local function when_promised(kind, gap, log)
  for _, write in ipairs(log) do
    if string.sub(write, 1, 1) == kind then return time_of(write) + gap end
  end
  return 0
end

-- When one more write leaves room for every promised one, and for `margin` others.
local function when_affordable(margin, log, limits)
  local promised, result, board, time = {}, limits.gap, 0, 0
  for i = 1, limits.writes do
    if board < result then
      promised[i], board = board, board + limits.board_gap
    else
      promised[i], result = result, result + limits.gap
    end
  end
  for i, write in ipairs(log) do
    time = math.max(time, time_of(write) + limits.window - (promised[limits.writes - i - margin] or 0))
  end
  return time
end

-- `what` is: result; late (a result that the last message had no room for, or a panel); aside (a panel while
-- results wait); board; tidying.
local function when_allowed(what, group, log, limits, time)
  local soonest = when_fewer_than(limits.burst, limits.burst_window, log)
  local lull = when_fewer_than(1, limits.burst_window, log)
  if not group then return (what == 'board' or what == 'tidying') and lull or soonest end
  soonest = math.max(soonest, when_fewer_than(limits.writes, limits.window, log))
  if what == 'aside' then return math.max(soonest, when_affordable(1, log, limits)) end
  local calm = when_fewer_than(limits.spare, limits.window, log)
  if what == 'result' or what == 'late' then
    -- At a busy table a fresh result waits for company, and leaves the slack to those that cannot be merged.
    local margin = what == 'result' and calm > time and 2 or 0
    local promised = when_promised(RESULT, limits.gap, log)
    return math.max(soonest, promised > time and math.min(promised, when_affordable(margin, log, limits)) or 0)
  end
  local spare = math.max(lull, calm, when_affordable(3, log, limits))
  if what == 'board' then spare = math.min(spare, when_promised(BOARD, limits.board_gap, log)) end
  return math.max(soonest, spare)
end
