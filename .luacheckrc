std = "lua54"
max_line_length = 120
include_files = { "scripts/**/*.lua", "cookbook/**/*.lua", "src/**/*.lua", "benches/**/*.lua", "tests/**/*.lua" }
-- These are wrong on purpose.
exclude_files = { "tests/fixtures/cases/**" }
read_globals = { "potager" }

-- The stubs only declare.
files["scripts/.potager/api.lua"] = { globals = { "potager" }, ignore = { "212", "241" } }
