-- The base functions as scripts see them.

---@type table<string, function>, table<string, any>, table<string, any>
local host, libraries, metatables = ...
local shadow_of, original_of, metamethod = metatables.shadow_of, metatables.original_of, metatables.metamethod
local key_serials = metatables.key_serials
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

-- Warnings are always on, so `@on` and its like have nothing to do.
function base.warn(...)
  local text = libraries.table.concat({ ... })
  if string.sub(text, 1, 1) ~= "@" then
    host.print(text)
  end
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
  if serials[a] and serials[b] then
    return serials[a] < serials[b]
  elseif serials[a] or serials[b] then
    return serials[a] ~= nil
  end
  return key_serials[a] < key_serials[b]
end

-- Numbers, strings, `false`, `true`, objects by age, then the keys of objects by age. Lua's own order differs from one
-- run to the next.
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
    elseif serials[key] or key_serials[key] then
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
  local handler = getmetatable(map) and metamethod(map, "__pairs")
  if handler then
    local step, state, first = handler(map)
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

-- These would run where instructions are not counted.
local refused = { "__gc", "__close" }

function base.getmetatable(value)
  local disguise = metamethod(value, "__metatable")
  if disguise ~= nil then
    return disguise
  end
  return original_of(value)
end

function base.setmetatable(object, metatable)
  expect_table("setmetatable", object)
  if getmetatable(object) ~= nil then
    if not original_of(object) then
      error("this table belongs to the game, and its metatable cannot be changed", 0)
    elseif metamethod(object, "__metatable") ~= nil then
      error("cannot change a protected metatable", 2)
    end
  end
  objects_made = objects_made + 1
  serials[object] = serials[object] or objects_made
  if type(metatable) ~= "table" then
    return setmetatable(object, metatable)
  end
  for i = 1, #refused do
    if rawget(metatable, refused[i]) ~= nil then
      error("`" .. refused[i] .. "` is not available to scripts; call the function yourself", 0)
    end
  end
  return setmetatable(object, shadow_of(metatable))
end

return base, on_error, raised
