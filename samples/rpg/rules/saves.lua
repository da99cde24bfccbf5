-- A file for each player, in $XDG_DATA_HOME/ratford. It is a list of Lua assignments.
local host = require "host"

local SAVED = { "password_hash", "gold", "hp", "x", "y", "skills", "slots" }
local NO_SUCH_FILE = 2

local data_home = os.getenv "XDG_DATA_HOME" or ""
local folder = (data_home ~= "" and data_home or (os.getenv "HOME" or ".") .. "/.local/share") .. "/ratford/"

local saves = {}

local function serialise(value)
  if type(value) ~= "table" then
    return ("%q"):format(value)
  end
  local fields = {}
  for key, field in pairs(value) do
    fields[#fields + 1] = ("[%q] = %s"):format(key, serialise(field))
  end
  table.sort(fields)
  return "{ " .. table.concat(fields, ", ") .. " }"
end

function saves.write(player)
  local parent = ""
  for part in folder:gmatch "[^/]*/" do
    parent = parent .. part
    host.make_folder(parent)
  end
  local path = folder .. player.name .. ".save"
  local file <close> = assert(io.open(path .. ".new", "w"))
  for _, key in ipairs(SAVED) do
    assert(file:write(key, " = ", serialise(player[key]), "\n"))
  end
  assert(file:flush())
  assert(os.rename(path .. ".new", path))
end

-- Returns the saved fields; nil if NAME has no save; or nil and what is wrong.
function saves.read(name)
  local file <close>, _, code = io.open(folder .. name .. ".save")
  if code == NO_SUCH_FILE then
    return nil
  end
  local saved = {}
  local chunk = file and load(file:read "a" or "", "=save", "t", saved)
  local whole = chunk and pcall(chunk)
  for _, key in ipairs(SAVED) do
    whole = whole and saved[key]
  end
  if not whole then
    return nil, "Your save file cannot be read"
  end
  return saved
end

return saves
