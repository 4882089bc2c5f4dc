-- Metatables as scripts see them. A script's own is never handed to Lua, which would obey a `__mode` or a `__close`
-- that is slipped in later, and follow a circle of `__call`s for ever. A table gets a shadow instead, whose functions
-- look the script's metamethod up when it is needed, and otherwise do what Lua does without one.

---@type table<string, function>
local host = ...
local charge = host.charge
local type, select, rawget, rawset, rawlen, getmetatable = type, select, rawget, rawset, rawlen, getmetatable

-- Lua's own limit.
local LONGEST_CHAIN = 2000

-- By the script's metatable, which a shadow holds as its `original`.
local shadows = setmetatable({}, { __mode = "k" })

-- The metatable that a script gave a value, if any.
---@param value any
---@return table?
local function original_of(value)
  local shadow = type(value) == "table" and getmetatable(value)
  return shadow and shadow.original or nil
end

---@param value any
---@param event string
---@return any
local function metamethod(value, event)
  local metatable = original_of(value)
  return metatable and rawget(metatable, event)
end

-- The first operand's or, if it has none, the second's.
---@param a any
---@param b any
---@param event string
---@return any
local function metamethod_of_either(a, b, event)
  local handler = metamethod(a, event)
  if handler == nil then
    return metamethod(b, event)
  end
  return handler
end

-- What every shadow holds. Each ends in a tail call, so that a metamethod's `error(text, 2)` blames the right line.
local forwarders = {}

for action, events in next, {
  ["perform arithmetic on"] = { "__add", "__sub", "__mul", "__div", "__mod", "__pow", "__unm", "__idiv" },
  ["perform bitwise operation on"] = { "__band", "__bor", "__bxor", "__shl", "__shr", "__bnot" },
  ["concatenate"] = { "__concat" },
} do
  for _, event in ipairs(events) do
    forwarders[event] = function(a, b)
      local handler = metamethod_of_either(a, b, event)
      if handler == nil then
        error("attempt to " .. action .. " a table value", 2)
      end
      return handler(a, b)
    end
  end
end

function forwarders.__eq(a, b)
  local handler = metamethod_of_either(a, b, "__eq")
  if handler == nil then
    return false
  end
  return handler(a, b)
end

---@param a any
---@param b any
local function refuse_to_compare(a, b)
  local operands = type(a) == type(b) and "two table values" or type(a) .. " with " .. type(b)
  error("attempt to compare " .. operands, 3)
end

function forwarders.__lt(a, b)
  local handler = metamethod_of_either(a, b, "__lt")
  if handler == nil then
    refuse_to_compare(a, b)
  end
  return handler(a, b)
end

function forwarders.__le(a, b)
  local handler = metamethod_of_either(a, b, "__le")
  if handler ~= nil then
    return handler(a, b)
  end
  local is_less = metamethod_of_either(b, a, "__lt")
  if is_less == nil then
    refuse_to_compare(a, b)
  end
  return not is_less(b, a)
end

function forwarders.__len(object)
  local handler = rawget(getmetatable(object).original, "__len")
  if handler == nil then
    return rawlen(object)
  end
  return handler(object, object)
end

function forwarders.__call(object, ...)
  local handler = rawget(getmetatable(object).original, "__call")
  if handler == nil then
    error("attempt to call a table value", 2)
  end
  if type(handler) ~= "function" then
    -- Each link of a chain of callable tables adds an argument, and copies the others.
    charge(select("#", ...))
  end
  return handler(object, ...)
end

function forwarders.__tostring(object)
  local handler = metamethod(object, "__tostring")
  if handler ~= nil then
    return handler(object)
  end
  local name = metamethod(object, "__name")
  return type(name) == "string" and name or "table"
end

-- For each table or function that has been made a key of an object: how many had been before. `pairs` goes by it, which
-- is how a class can go through its mixins.
local key_serials, keys_seen = setmetatable({}, { __mode = "k" }), 0
local needs_serial = { table = true, ["function"] = true }

-- This and the next are loops, since Lua lets metamethods nest only 200 deep.
function forwarders.__newindex(object, key, value)
  local metatable = getmetatable(object).original
  for _ = 1, LONGEST_CHAIN do
    local handler = rawget(metatable, "__newindex")
    if handler == nil then
      if needs_serial[type(key)] and not key_serials[key] then
        keys_seen = keys_seen + 1
        key_serials[key] = keys_seen
      end
      return rawset(object, key, value)
    elseif type(handler) == "function" then
      return handler(object, key, value)
    end
    object = handler
    metatable = original_of(object)
    if not metatable or rawget(object, key) ~= nil then
      object[key] = value
      return
    end
  end
  error("'__newindex' chain too long; possible loop", 2)
end

---@param object table
---@param key any
---@param handler any The object's `__index`.
---@return any
local function inherited(object, key, handler)
  for _ = 1, LONGEST_CHAIN do
    if handler == nil then
      return nil
    elseif type(handler) == "function" then
      return handler(object, key)
    end
    object = handler
    local metatable = original_of(object)
    if not metatable or rawget(object, key) ~= nil then
      return object[key]
    end
    handler = rawget(metatable, "__index")
  end
  error("'__index' chain too long; possible loop", 2)
end

-- The objects of a class share one.
---@param metatable table
---@return table
local function shadow_of(metatable)
  if shadows[metatable] then
    return shadows[metatable]
  end
  local shadow = { original = metatable }
  for event, forwarder in next, forwarders do
    shadow[event] = forwarder
  end
  function shadow.__index(object, key)
    local handler = rawget(metatable, "__index")
    -- Most often it is a class, and has the method. Whatever has a shadow is a table, which saves asking.
    if shadows[handler] then
      local value = rawget(handler, key)
      if value ~= nil then
        return value
      end
    end
    return inherited(object, key, handler)
  end
  shadows[metatable] = shadow
  return shadow
end

return { shadow_of = shadow_of, original_of = original_of, metamethod = metamethod, key_serials = key_serials }
