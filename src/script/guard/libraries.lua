-- `string`, `table`, `math` and `utf8` as scripts see them. Lua counts a whole library call as one instruction, so a
-- function that can work for long is charged first, and one that could differ between two runs is replaced.

---@type table<string, any>
local host = ...
local charge, estimate = host.charge, host.estimate
local type, select, tonumber, getmetatable, setmetatable = type, select, tonumber, getmetatable, setmetatable
local find, gsub, sub, rep, format = string.find, string.gsub, string.sub, string.rep, string.format
local concat, insert, remove, move = table.concat, table.insert, table.remove, table.move
local pack, unpack, max, abs = table.pack, table.unpack, math.max, math.abs

---@param library table
---@return table
local function copy(library)
  local twin = {}
  for name, value in next, library do
    twin[name] = value
  end
  return twin
end

local strings, tables, maths, utf8s = copy(string), copy(table), copy(math), copy(utf8)

-- A bad argument counts for nothing here: the real function is about to refuse it, in its own words.
---@param value any
---@param default number
---@return number
local function amount(value, default)
  return (tonumber(value) or default) + 0.0
end

---@param value any
---@return integer
local function length(value)
  return (type(value) == "string" or type(value) == "table") and #value or 0
end

---@param value any
---@return boolean
local function is_text(value)
  return type(value) == "string" or type(value) == "number"
end

-- `tostring` without the address, which differs from one run to the next, or the sign that some systems give a NaN.
---@param value any
---@return string
local function show(value)
  local kind = type(value)
  if kind == "string" or kind == "number" then
    return value == value and tostring(value) or "nan"
  end
  local text = tostring(value)
  local address = format(": %p", value)
  return sub(text, -#address) == address and sub(text, 1, -#address - 1) or text
end

-- One call may be handed the same long string a million times, and read it through for each.
---@param variadic function
---@return function
local function with_strings_paid(variadic)
  return function(...)
    if select("#", ...) > 4 then
      local values, bytes = pack(...), 0
      for i = 1, values.n do
        bytes = bytes + (type(values[i]) == "string" and #values[i] or 0)
      end
      charge(bytes / 64)
    end
    return variadic(...)
  end
end

strings.dump = nil
strings.char, strings.pack = with_strings_paid(string.char), with_strings_paid(string.pack)
utf8s.char = with_strings_paid(utf8.char)

function strings.rep(text, count, separator)
  charge(amount(count, 0) * (1 + (length(text) + length(separator)) / 64))
  return rep(text, count, separator)
end

function strings.format(template, ...)
  if type(template) == "string" and find(gsub(template, "%%%%", ""), "%%[-%d]*p") then
    error("`%p` is not available: an address differs from one run to the next", 2)
  end
  local values = pack(...)
  for i = 1, values.n do
    local value = values[i]
    local kind = type(value)
    if kind == "number" then
      values[i] = value == value and value or abs(value)
    elseif kind == "string" then
      if #value > 1024 then
        charge(#value / 64)
      end
    elseif value and value ~= true then
      values[i] = show(value)
    end
  end
  local text = format(template, unpack(values, 1, values.n))
  charge((length(template) + #text) / 8)
  return text
end

---@param search "first"|"plain"|"gmatch"|"gsub"
---@param subject any
---@param pattern any
---@param start any
---@return integer matches, integer steps
local function pay_for(search, subject, pattern, start)
  if not (is_text(subject) and is_text(pattern)) then
    return 0, 0
  end
  local size, from = #tostring(subject), amount(start, 1)
  from = from < 0 and size + from or from - 1
  if from <= size then
    return estimate(search, subject, pattern, max(from, 0) // 1)
  end
  return 0, 0
end

function strings.find(subject, pattern, start, plain)
  local is_plain = plain or type(pattern) == "string" and not find(pattern, "[%^$*+?.([%%-]")
  pay_for(is_plain and "plain" or "first", subject, pattern, start)
  return find(subject, pattern, start, plain)
end

function strings.match(subject, pattern, start)
  pay_for("first", subject, pattern, start)
  return string.match(subject, pattern, start)
end

function strings.gmatch(subject, pattern, start)
  local _, steps = pay_for("gmatch", subject, pattern, start)
  local search, is_over = string.gmatch(subject, pattern, start), false
  if steps < 1000 then
    return search
  end
  local function note_end(...)
    is_over = ... == nil
    return ...
  end
  -- Past its last match, Lua would search the rest again at each call.
  return function()
    if not is_over then
      return note_end(search())
    end
  end
end

-- Behind a metatable, one entry may be 2,000 tables away. Lua's own loops over such a table get this stand-in, through
-- which each step is an instruction that the guard sees.
---@param list any
---@return any
local function counted(list)
  if type(list) ~= "table" or not getmetatable(list) then
    return list
  end
  return setmetatable({}, {
    __index = function(_, key) return list[key] end,
    __newindex = function(_, key, value) list[key] = value end,
    __len = function() return #list end,
  })
end

function strings.gsub(subject, pattern, replacement, most)
  local each = type(replacement) == "string" and #replacement / 8 or 8
  charge(pay_for("gsub", subject, pattern) * each)
  return gsub(subject, pattern, counted(replacement), most)
end

-- Charges for reading or moving that many entries.
---@param count number
local function walk(count)
  if count > 16 then
    charge(count / 8)
  end
end

function tables.insert(list, ...)
  if select("#", ...) > 1 then
    walk(length(list) - max(amount(..., 0), 0))
    list = counted(list)
  end
  insert(list, ...)
end

function tables.remove(list, position)
  if position then
    walk(length(list) - max(amount(position, 0), 0))
    list = counted(list)
  end
  return remove(list, position)
end

function tables.move(list, first, last, to, other)
  -- Whole numbers this large lose their last digits as floats, so the difference is taken both ways.
  local exact = (math.tointeger(last) or 0) - (math.tointeger(first) or 0)
  walk(max(amount(last, 0) - amount(first, 0), exact))
  move(counted(list), first, last, to, not rawequal(list, other) and counted(other) or nil)
  return other or list
end

function tables.concat(list, separator, first, last)
  walk(amount(last, length(list)) - amount(first, 1))
  local text = concat(counted(list), separator, first, last)
  charge(#text / 64)
  return text
end

function tables.unpack(list, first, last)
  walk(amount(last, length(list)) - amount(first, 1))
  return unpack(counted(list), first, last)
end

local function ascending(a, b)
  return a < b
end

-- A stable merge sort. Lua's own picks its pivots by the clock, so equal entries would not always end up alike.
function tables.sort(list, before)
  if type(list) ~= "table" then
    error("bad argument #1 to 'sort' (table expected, got " .. type(list) .. ")", 2)
  end
  before = before or ascending
  local size, width = #list, 1
  local from, to = tables.move(list, 1, size, 1, {}), {}
  while width < size do
    for start = 1, size, 2 * width do
      local middle, stop = math.min(start + width, size + 1), math.min(start + 2 * width, size + 1)
      local left, right = start, middle
      for i = start, stop - 1 do
        if left < middle and (right == stop or not before(from[right], from[left])) then
          to[i], left = from[left], left + 1
        else
          to[i], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  tables.move(from, 1, size, 1, list)
end

for name, replacement in next, host.maths do
  maths[name] = maths[name] and replacement
end

function maths.random()
  error("scripts have no chance of their own, or replays would differ; use `board:random(n)` or `board:pick`", 2)
end
maths.randomseed = maths.random

-- Files only ever get copies of these. The sandbox itself calls no method of a string, since a script can replace them.
getmetatable("").__index = strings

return {
  copy = copy,
  show = show,
  string = strings,
  table = tables,
  math = maths,
  utf8 = utf8s,
  string_metatable = getmetatable(""),
}
