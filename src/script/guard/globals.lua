-- The globals of each file, and the libraries of each scope: a file that runs by itself, with the modules it requires.

---@type table<string, function>, table<string, any>, table<string, any>
local host, libraries, base = ...
local copy, show = libraries.copy, libraries.show

-- For each scope, the libraries that it has named.
local scopes = {}

---@param scope integer?
---@return table
local function libraries_of(scope)
  if not scope then
    return {}
  end
  scopes[scope] = scopes[scope] or { scope = scope }
  return scopes[scope]
end

-- A scope takes its copy of a library when it first names it, so fresh globals cost next to nothing.
---@param owned table
---@param name string
---@return table
local function library(owned, name)
  if not owned[name] then
    owned[name] = copy(base[name])
    if name == "string" and owned.scope then
      host.use_as_methods(owned.scope, owned[name])
    end
  end
  return owned[name]
end

-- What a module gets for a library that is withheld. Many note `os.time` or `io.stdout` as they load, and never use it.
---@param name string
---@return table
local function stand_in(name)
  if name == "package" then
    return { config = "/\n;\n?\n!\n-\n" }
  elseif name == "debug" then
    -- It lists no files, since a replay knows them by other names.
    return { traceback = function(message) return message or "" end }
  elseif name == "io" then
    -- Libraries tell a file by its metatable, and without one would take any plain table for a file.
    local file = { __index = function() error(host.why_missing("io"), 2) end }
    local stream = base.setmetatable({}, file)
    return { stdin = stream, stdout = stream, stderr = stream }
  end
  return {}
end

-- What `require` gives for the name of a standard library.
---@param scope integer?
---@param name string
---@return table?
local function standard_module(scope, name)
  if type(base[name]) == "table" then
    return library(libraries_of(scope), name)
  end
  return host.is_withheld_library(name) and stand_in(name) or nil
end

-- All scopes' strings have one real metatable. This shows a scope its own part of it.
---@param scope integer
---@return table
local function string_metatable(scope)
  local owned = libraries_of(scope)
  owned.string_metatable = owned.string_metatable
    or setmetatable({}, {
      __index = function(_, event)
        return event == "__index" and library(owned, "string") or nil
      end,
      __newindex = function()
        error("the metatable of strings cannot be changed; add methods to `string` instead", 2)
      end,
    })
  return owned.string_metatable
end

local metatable_of = base.getmetatable

function base.getmetatable(value)
  if type(value) ~= "string" then
    return metatable_of(value)
  end
  local scope = host.running_scope()
  return scope and string_metatable(scope)
end

---@param globals table
---@param name any
---@return string
local function never_set(globals, name)
  name = show(name)
  local why = host.why_missing(name)
  if why then
    return why
  end
  local known = {}
  for _, names in ipairs({ globals, base }) do
    for key in next, names do
      known[#known + 1] = type(key) == "string" and #key <= 64 and key or nil
    end
  end
  host.charge(#known * 200)
  table.sort(known)
  return "`" .. name .. "` was never set" .. host.suggest(name, known)
end

---@param scope integer? Without one, the file shares nothing.
---@param module string? The file's name, if it is a module. Only a module may read a global that was never set.
---@return table
local function environment(scope, module)
  local is_settled = {}
  local function standard(name)
    return type(base[name]) == "table" and library(libraries_of(scope), name) or base[name]
  end
  return setmetatable({}, {
    __index = function(globals, name)
      if is_settled[name] then
        return nil
      elseif base[name] then
        globals[name] = standard(name)
      elseif name == "_G" then
        -- `rawget` and `pairs` see only what is there.
        for each in next, base do
          if not is_settled[each] then
            globals[each] = standard(each)
          end
        end
        globals._G = globals
      elseif not module then
        error(never_set(globals, name), 0)
      elseif type(name) == "string" then
        globals[name] = host.needs_stand_in(module, name) and stand_in(name) or nil
      end
      return rawget(globals, name)
    end,
    __newindex = function(globals, name, value)
      is_settled[name] = true
      rawset(globals, name, value)
    end,
  })
end

return environment, standard_module
