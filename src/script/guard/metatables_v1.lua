-- Takes the place of `metatables.lua` in a replay that version 1 of the engine recorded, and so must never change.
-- There, a shadow is a copy of the script's metatable, which each new object brings up to date.

---@type table<string, function>
local host = ...
local charge = host.charge
local type, next, rawget, getmetatable = type, next, rawget, getmetatable

local is_event = {}
for name in string.gmatch([[add sub mul div mod pow unm idiv band bor bxor shl shr bnot concat eq lt le
  index newindex call tostring name pairs]], "%a+") do
  is_event["__" .. name] = true
end

local shadows = setmetatable({}, { __mode = "k" })

---@param metatable table
---@return table
local function shadow_of(metatable)
  if rawget(metatable, "__len") ~= nil then
    error("`__len` is not available to scripts", 0)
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
  shadows[metatable] = shadow
  shadow.original = metatable
  local call = shadow.__call
  if call ~= nil and type(call) ~= "function" then
    shadow.__call = function(...)
      charge(select("#", ...))
      return call(...)
    end
  end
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

---@param value any
---@param event string
---@return any
local function metamethod(value, event)
  local shadow = type(value) == "table" and getmetatable(value)
  return shadow and shadow[event] or nil
end

---@param value any
---@return table?
local function original_of(value)
  return metamethod(value, "original")
end

return { shadow_of = shadow_of, original_of = original_of, metamethod = metamethod, key_serials = {} }
