-- The base functions as scripts see them, and the globals of each file.

---@type table<string, function>, table<string, any>
local host, libraries = ...
local charge, copy, show = host.charge, libraries.copy, libraries.show
local type, next, rawget, rawequal, pcall = type, next, rawget, rawequal, pcall
local getmetatable, setmetatable = getmetatable, setmetatable

local base = {
  _VERSION = _VERSION,
  assert = assert,
  error = error,
  ipairs = ipairs,
  rawequal = rawequal,
  rawget = rawget,
  rawlen = rawlen,
  rawset = rawset,
  select = select,
  tonumber = tonumber,
  tostring = show,
  type = type,
  math = libraries.math,
  string = libraries.string,
  table = libraries.table,
  utf8 = libraries.utf8,
}

---@param name string
---@param value any
local function expect_table(name, value)
  if type(value) ~= "table" then
    error("bad argument #1 to '" .. name .. "' (table expected, got " .. type(value) .. ")", 0)
  end
end

function base.print(...)
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = show(words[i])
  end
  host.print(table.concat(words, " "))
end

-- Errors ---------------------------------------------------------------------------------------------------------

local function recovered(ok, ...)
  if ok then
    return true, ...
  end
  return false, host.recover((...))
end

function base.pcall(...)
  return recovered(pcall(...))
end

local function handled(handler, ok, ...)
  if ok then
    return true, ...
  end
  return false, (select(2, base.pcall(handler, ...)))
end

-- The handler runs once the stack has unwound. Before that, Lua may not be counting instructions.
function base.xpcall(action, handler, ...)
  return handled(handler, base.pcall(action, ...))
end

local raised = {}

local function on_error(value)
  raised.seen, raised.value = true, value
  host.note_stack()
end

-- The order of keys ----------------------------------------------------------------------------------------------

-- For each table that a script has given a metatable: how many had been given one before.
local serials, objects_made = setmetatable({}, { __mode = "k" }), 0

local function is_older(a, b)
  return serials[a] < serials[b]
end

-- Numbers, strings, `false`, `true`, then objects by age. Lua's own order differs from one run to the next.
---@param map table
---@return any[]
local function sorted_keys(map)
  local keys, words, objects, other, bytes = {}, {}, {}, nil, 0
  for key in next, map do
    local kind = type(key)
    if kind == "number" then
      keys[#keys + 1] = key
    elseif kind == "string" then
      words[#words + 1], bytes = key, bytes + #key
    elseif serials[key] then
      objects[#objects + 1] = key
    elseif kind ~= "boolean" then
      if other then
        error("keys that are " .. kind .. "s have no order to visit them in; keep them in a list as well", 0)
      end
      other = key
    end
  end
  charge((#keys + #words) * 2 + bytes // 4)
  table.sort(keys)
  table.sort(words)
  table.sort(objects, is_older)
  table.move(words, 1, #words, #keys + 1, keys)
  if rawget(map, false) ~= nil then
    keys[#keys + 1] = false
  end
  if rawget(map, true) ~= nil then
    keys[#keys + 1] = true
  end
  table.move(objects, 1, #objects, #keys + 1, keys)
  keys[#keys + 1] = other
  return keys
end

-- The first entry after `keys[index]` that has not been removed since.
---@param map table
---@param keys any[]
---@param index integer
---@return any key, any value
local function entry_after(map, keys, index)
  for i = index + 1, #keys do
    local value = rawget(map, keys[i])
    if value ~= nil then
      return keys[i], value
    end
  end
  return nil
end

function base.pairs(map)
  expect_table("pairs", map)
  local shadow = getmetatable(map)
  if type(shadow) == "table" and shadow.__pairs then
    local step, state, first = shadow.__pairs(map)
    return step, state, first
  end
  local visited, keys, index = map, nil, 0
  -- It is `next`, made quick for the usual case of being asked for one key after another.
  local function step(asked, key)
    if key == nil then
      if asked ~= nil then
        expect_table("next", asked)
        visited, keys, index = asked, nil, 0
      end
      keys = keys or sorted_keys(visited)
    elseif not (keys and keys[index] == key and rawequal(asked, visited)) then
      return base.next(asked, key)
    end
    for i = index + 1, #keys do
      local value = rawget(visited, keys[i])
      if value ~= nil then
        index = i
        return keys[i], value
      end
    end
    return nil
  end
  return step, map, nil
end

-- For each table that `next` is going through: its keys, and the place of each.
local visits = setmetatable({}, { __mode = "k" })

function base.next(map, key)
  expect_table("next", map)
  if key == nil then
    visits[map] = nil
    local first = host.first_key(map)
    if first == nil then
      first = sorted_keys(map)[1]
    end
    return first, rawget(map, first)
  end
  local visit = visits[map]
  if not (visit and visit.places[key]) then
    -- The key may just have been removed, and still has its place in the order.
    local all = copy(map)
    all[key] = true
    visit = { keys = sorted_keys(all), places = {} }
    for place, each in ipairs(visit.keys) do
      visit.places[each] = place
    end
    visits[map] = visit
  end
  return entry_after(map, visit.keys, visit.places[key])
end

-- Metatables -----------------------------------------------------------------------------------------------------

-- These run where instructions are not counted, or lie to the charges.
local refused = { "__gc", "__close", "__len" }

-- `__mode` is not among them, since a weak table would show when memory is collected.
local is_event = {}
for name in string.gmatch([[add sub mul div mod pow unm idiv band bor bxor shl shr bnot concat eq lt le
  index newindex call tostring name pairs]], "%a+") do
  is_event["__" .. name] = true
end

local shadows = setmetatable({}, { __mode = "k" })

-- A table gets a shadow of the script's metatable, so that nothing refused can be slipped in afterwards. The objects of
-- a class share one, which each new object brings up to date.
---@param metatable table
---@return table
local function shadow_of(metatable)
  for _, event in ipairs(refused) do
    if rawget(metatable, event) ~= nil then
      error("`" .. event .. "` is not available to scripts", 0)
    end
  end
  local shadow = shadows[metatable] or {}
  for event in next, shadow do
    shadow[event] = nil
  end
  for event, value in next, metatable do
    if is_event[event] then
      shadow[event] = value
    end
  end
  shadows[metatable], shadow.original = shadow, metatable
  local call = shadow.__call
  if call ~= nil and type(call) ~= "function" then
    -- Lua follows a chain of callable tables in one instruction, even one that goes round in a circle.
    shadow.__call = function(...)
      charge(select("#", ...))
      return call(...)
    end
  end
  -- Classes often set `__index` just after their first object is made.
  shadow.__index = shadow.__index
    or function(object, key)
      local index = rawget(metatable, "__index")
      if type(index) == "function" then
        return index(object, key)
      end
      return index and index[key]
    end
  return shadow
end

function base.getmetatable(value)
  local shadow = type(value) == "table" and getmetatable(value)
  return type(shadow) == "table" and shadow.original or nil
end

function base.setmetatable(object, metatable)
  expect_table("setmetatable", object)
  if getmetatable(object) ~= nil and not base.getmetatable(object) then
    error("this table belongs to the game, and its metatable cannot be changed", 0)
  end
  objects_made = objects_made + 1
  serials[object] = serials[object] or objects_made
  return setmetatable(object, type(metatable) == "table" and shadow_of(metatable) or metatable)
end

-- Globals --------------------------------------------------------------------------------------------------------

local withheld = {}
for name in string.gmatch("io os debug package coroutine load loadfile loadstring dofile collectgarbage", "%a+") do
  withheld[name] = true
end

local moved = { unpack = "table.unpack", setfenv = "_ENV", getfenv = "_ENV" }

---@param globals table
---@param name any
---@return string
local function never_set(globals, name)
  name = show(name)
  if withheld[name] then
    return "`" .. name .. "` is not available: scripts have no files, processes, clock, coroutines or code loading"
  end
  if moved[name] then
    return "`" .. name .. "` was never set; in Lua 5.4 it is `" .. moved[name] .. "`"
  end
  local known = {}
  for _, names in ipairs({ globals, base }) do
    for key in next, names do
      known[#known + 1] = type(key) == "string" and #key <= 64 and key or nil
    end
  end
  charge(#known * 200)
  table.sort(known)
  return "`" .. name .. "` was never set" .. host.suggest(name, known)
end

-- Each file takes its copy of a library when it first names it, so fresh globals cost next to nothing.
---@param is_strict boolean Whether reading a global that was never set is an error.
---@return table
local function environment(is_strict)
  local was_set = {}
  return setmetatable({}, {
    __index = function(globals, name)
      if was_set[name] or not (is_strict or base[name] or name == "_G") then
        return nil
      end
      local value = name == "_G" and globals or base[name] or error(never_set(globals, name), 0)
      globals[name] = type(base[name]) == "table" and copy(value) or value
      return globals[name]
    end,
    __newindex = function(globals, name, value)
      was_set[name] = true
      rawset(globals, name, value)
    end,
  })
end

return environment, on_error, raised
