-- When a chat may be written to. These functions are pure.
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

-- When one more write leaves room for every promised one, and for `margin` others. It may be too early, if a
-- board has fallen due by then.
local function when_affordable(margin, log, limits, now)
  local promised, result, time = {}, limits.gap, 0
  local board = math.max(when_promised(BOARD, limits.board_gap, log) - now, 0)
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

-- Whether a group's next write must carry all the results that wait, as no other could follow it in time.
local function is_pressed(log, limits, time)
  local second = when_fewer_than(limits.burst - 1, limits.burst_window, log)
  return math.max(second, when_affordable(1, log, limits, time)) > time
end

-- `what` is: result; late (what the last message had no room for); panel; aside (a panel while results wait);
-- board; tidying.
local function when_allowed(what, group, log, limits, time)
  local soonest = when_fewer_than(limits.burst, limits.burst_window, log)
  local lull = when_fewer_than(1, limits.burst_window, log)
  if not group then return (what == 'board' or what == 'tidying') and lull or soonest end
  soonest = math.max(soonest, when_fewer_than(limits.writes, limits.window, log))
  if what == 'aside' then return math.max(soonest, when_affordable(1, log, limits, time)) end
  if what == 'result' or what == 'late' or what == 'panel' then
    -- A fresh result waits for company, and leaves some slack to those that cannot be merged.
    local busy = when_fewer_than(limits.spare / 2, limits.window, log) > time
    local margin = what == 'panel' and 0 or what == 'result' and busy and 3 or 1
    local promised = when_promised(RESULT, limits.gap, log)
    if promised <= time then return soonest end
    return math.max(soonest, math.min(promised, when_affordable(margin, log, limits, time)))
  end
  local spare = math.max(lull, when_fewer_than(limits.spare, limits.window, log), when_affordable(3, log, limits, time))
  if what == 'board' then spare = math.min(spare, when_promised(BOARD, limits.board_gap, log)) end
  return math.max(soonest, spare)
end
