std = "lua54"
max_line_length = 110
exclude_files = { "build*/" }

-- Test scripts: their globals are the script API, which Retake checks, and their lines may be generated.
files["**/tests/**/*.lua"] = { ignore = { "113", "631" } }

-- GM functions run among the game server's own globals.
files["**/*.gm.lua"] = { ignore = { "111", "112", "113" } }
