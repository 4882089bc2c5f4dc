---@meta potager
-- Potager's API, for editors. The game never runs this file, and `potager new` keeps it up to date.
--
-- So that a seed always gives the same game, scripts depart from plain Lua 5.4 in these ways:
--
-- * `pairs` and `next` go through numbers, then strings, in order, and then tables in the order that they got their
--   metatables. Functions and plain tables come last, in the order that they first became keys of a table with a
--   metatable. Several that never did are refused.
-- * `table.sort` is stable, `tostring` shows no address, and there is no `%p`.
-- * `__gc` and `__close` are refused, and `__mode` has no effect: a weak table keeps its entries. Every other
--   metamethod works as in Lua. The metatables of strings and of `_G` cannot be changed.
-- * `math` gives the same digits on every system, and `tostring(0/0)` is `nan`. Two operators are still the system's
--   own: `^`, of which `check` warns where it sees a fraction (use `math.pow`), and `..` on a NaN.
-- * No-break spaces are read as spaces.
--
-- Finding a metamethod counts toward the limit on instructions. The clock is read every 100 instructions, and more
-- often as memory grows, and no turn is stopped in its first 0.1 seconds.

---@alias potager.Text string | { en: string?, fr: string? }
---@alias potager.Ids string | string[]
---@alias potager.Kind string A capital letter, such as "F".
---@alias potager.Direction "horizontal" | "vertical" | "falling" | "rising" | "diagonal"
---@alias potager.Sprite string A PNG file of the mod, or rows of pixels: `x` its colour, 1 to 9 shades, `.` clear.
---@alias potager.Hit "figure" | "neighbour" | "blast"
---@alias potager.Cost table<string, integer> By counter, such as `{ mana = 6 }`.
---@alias potager.Amount number | fun(event: potager.Match, board: potager.Board): number?

potager = {}

---The version of this API.
potager.api = 3

-- Registering ----------------------------------------------------------------------------------------------------

---@class (exact) potager.Definition
---@field id string Lower-case letters, digits and `_`. A built-in id replaces that definition.
---@field name? potager.Text Without one, a listener, spawn, counter, `allow` or `after_turn` is never shown.
---@field about? potager.Text | fun(board: potager.Board): potager.Text A ruleset's cannot be a function.
---@field sound? string What plays when it fires. A kind's sound is for its matches, and a ruleset's is its music.

---@class (exact) potager.RuleDefinition: potager.Definition
---@field rules? potager.Ids The rulesets that it is in, with those that extend them. Default: all.
---@field with? potager.Ids What is in play whenever it is. For a relic: whenever it is held.

---@class (exact) potager.FigureDefinition: potager.RuleDefinition
---@field priority? integer Higher fires first, and drops the matches that it covers. Default: 50.
---@field line? integer Pattern: every whole run of this many or more. At least 2.
---@field direction? potager.Direction | potager.Direction[] For `line`. Default: horizontal and vertical.
---@field shape? string | string[] Pattern: `x` is the match's kind, `.` anything, and a capital the anchor.
---@field fixed? boolean For `shape`: only as drawn, not turned or mirrored.
---@field find? fun(board: potager.Board): potager.Cells[] Pattern: a set for each match, of its first cell's kind.
---@field kinds? string Only matches of these kinds, such as "FP".
---@field when? fun(board: potager.Board, match: potager.Match): any Only matches for which this is true.
---@field rare? boolean The screen stops to show it off, and names it, once in each turn. Default: false.
---@field effect? fun(board: potager.Board, match: potager.Match) What happens beyond clearing the match's own cells.
---@field points? number | fun(match: potager.Match, board: potager.Board): number Default: one for each item taken.

---A pattern on the board, and what happens when it appears. Give one of `line`, `shape` and `find`.
---@param definition potager.FigureDefinition
function potager.figure(definition) end

---@class (exact) potager.SpecialDefinition: potager.RuleDefinition
---Its character in a text board: no letter, digit, space or any of `. # ? _ , ; - [ ]`. `! $ & + ~` are free.
---@field mark? string
---@field colour? string "#rrggbb"
---@field emoji? string
---@field sprite? potager.Sprite
---@field sturdy? boolean Its item never matches, and only `board:collect` removes it: no blast, `move` or `put`.
---@field effect? fun(board: potager.Board, at: potager.At) Runs when its item is cleared.
---@field points? number | fun(at: potager.At, board: potager.Board): number

---Something that an item carries until it is cleared. It works wherever it is put.
---@param definition potager.SpecialDefinition
function potager.special(definition) end

---@class (exact) potager.BonusDefinition: potager.RuleDefinition
---@field key? string The letter that uses it. A player who has bound it to something else gets a free one.
---@field sprite? potager.Sprite
---@field stock? integer | false How many a level starts with, unless it says, or false for no limit. Default: 1.
---@field cost? potager.Cost
---@field asks? "kind" | "cell" | "nothing" What the player gives, other than one cell.
---@field effect fun(board: potager.Board, at: potager.BonusAt): boolean?, potager.Text? False declines, and why.
---@field points? number | fun(at: potager.BonusAt, board: potager.Board): number

---Something that the player aims at the board.
---@param definition potager.BonusDefinition
function potager.bonus(definition) end

---@class (exact) potager.ComboDefinition: potager.RuleDefinition
---@field pair potager.Ids[] Two sides, each a special's id, a list of them, or "item" for any item.
---@field effect? fun(board: potager.Board, at: potager.ComboAt) Runs in place of the two specials' own.
---@field points? number | fun(at: potager.ComboAt, board: potager.Board): number

---What swapping a special with another, or with a plain item, does.
---If several combos fit, one with no "item" wins, and then the lower id.
---@param definition potager.ComboDefinition
function potager.combo(definition) end

---@class (exact) potager.SoundDefinition
---@field id string Sounds have ids of their own. One of the game's, such as "match", replaces that sound.
---@field notes? string | string[] Such as "bell C5 E5 . G5+C6". The lines of a list play together.
---@field step? number For `notes`: the seconds from one to the next. Default: 0.1.
---@field file? string A WAV, Ogg Vorbis, FLAC or MP3 file of the mod, in place of `notes`.
---@field volume? number From 0 to 1. Default: 0.7.

---A sound, for a definition's `sound` or for `board:sound`.
---@param definition potager.SoundDefinition
function potager.sound(definition) end

---@class (exact) potager.TileDefinition: potager.RuleDefinition
---Its character in a level's `tiles`: no capital, digit, space or any of `. # , ; -`. With `>`, `<`, `^` or `v`, a
---permanent tile under items has an arrow drawn over them.
---@field mark? string
---@field colour? string "#rrggbb"
---@field emoji? string Shown only if the tile blocks.
---@field sprite? potager.Sprite
---@field layers? integer How many hits remove it, from 1 to 9. Default: 1.
---@field layer? "under" | "over" Where it lies, from its item. A cell holds one of each. Default: "under".
---A hit on any cell of a large tile counts, and `at` is its top left corner.
---@field size? integer[] Its rows and columns, each from 1 to 8. Default: `{ 1, 1 }`.
---@field blocks? boolean Whether it stands in place of an item.
---@field holds? boolean Its item cannot be swapped, and does not fall. It still matches.
---@field hides? boolean The player cannot see its item. To hints, previews, bots and `allow`, that has no kind.
---With `{}` it is permanent, and its layers only choose its picture. A cell's two tiles are hit separately.
---@field hit_by? potager.Hit | potager.Hit[] Default: "blast", with "neighbour" if it blocks and "figure" if not.
---@field timer? string A counter with a `goal`. The tile shows how far that is from its goal.
---@field intent? potager.Text What it will do then. The gauge takes this name while the tile is on the board.
---@field effect? fun(board: potager.Board, at: potager.TileAt) Runs at each hit.
---@field points? number | fun(at: potager.TileAt, board: potager.Board): number

---Something that stays in its cell while items come and go.
---@param definition potager.TileDefinition
function potager.tile(definition) end

---@class (exact) potager.AfterTurnDefinition: potager.RuleDefinition
---@field priority? integer Higher runs first, and ties go by id. Default: 50.
---@field tile? string Runs only while a tile with this id is on the board.
---@field effect fun(board: potager.Board, turn: potager.Turn)
---@field points? number | fun(at: potager.At, board: potager.Board): number For what it takes. Default: one an item.

---A step that runs once a swap or a bonus has settled, and so has the step before it.
---@param definition potager.AfterTurnDefinition
function potager.after_turn(definition) end

---@class (exact) potager.AdjustDefinition: potager.RuleDefinition
---@field priority? integer Higher runs first, and ties go by id, without its package's name. Default: 50.
---@field add? potager.Amount Added before any `points` runs.
---@field times? potager.Amount Multiplies, after every `points` has run.
---@field points? fun(points: integer, event: potager.Match | potager.At, board: potager.Board): number

---A change to the points of everything that scores.
---@param definition potager.AdjustDefinition
function potager.adjust(definition) end

---@class (exact) potager.AllowDefinition: potager.RuleDefinition
---@field swap fun(board: potager.Board, a: potager.Side, b: potager.Side): boolean?, potager.Text? False refuses.

---Is asked about every swap of the player, of hints and of bots, in which the item at `a` moves to `b`.
---@param definition potager.AllowDefinition
function potager.allow(definition) end

---@class (exact) potager.CounterDefinition: potager.RuleDefinition
---@field lasts? "level" | "run" Default: "level".
---@field countdown? boolean Draws what is left of its goal, as for hit points.
---@field cells? fun(board: potager.Board): potager.Cells Where progress can be made, for hints and bots.
---@field goal? fun(board: potager.Board): number Its gauge's target, where the contract sets none.
---@field unit? string One character that follows a number of it in a price, such as "¢".
---@field colour? string "#rrggbb"
---@field sprite? potager.Sprite

---One of the counters of `board:get`. With a name, it is shown beside the board.
---@param definition potager.CounterDefinition
function potager.counter(definition) end

---@class (exact) potager.ListenerDefinition: potager.RuleDefinition
---@field priority? integer Higher runs first, and ties go by id. Default: 50.
---@field event "start" | "fired" | "taken" | "fall" | "settled" | "won" | "picked"
---@field of? potager.Ids For "fired" and "picked": what it waits for. Default: any figure, or any relic.
---@field effect fun(board: potager.Board, event: potager.Match | potager.Turn): boolean? "won" repeats on `true`.
---@field points? number | fun(at: potager.At, board: potager.Board): number For what it takes. Default: one an item.

---Something that runs at an event, beside all else that does.
---What all the "start" listeners do is one wave. What a "settled" or a "won" listener does is played out before the
---next one runs. A "picked" listener that a relic brings hears of that relic too.
---For "fired", `of` may name figures, specials, bonuses, combos, tiles and moves.
---@param definition potager.ListenerDefinition
function potager.on(definition) end

---@class (exact) potager.SpawnDefinition: potager.RuleDefinition
---@field priority? integer Higher runs first, and ties go by id. Default: 50.
---@field tile? string Only for lanes whose first cell has this tile.
---@field every? integer Only for each nth new item. The count is kept in the counter of the spawn's own id.
---@field one_in? integer Only for one new item in so many, by chance.
---@field item fun(board: potager.Board, at: potager.At): potager.Kind?, string?, integer? Kind, special and value.

---Chooses what enters a lane. Returning nothing leaves it to the usual draw.
---It is asked for each new item, the furthest along its lane first, even in a level with no `refill`.
---@param definition potager.SpawnDefinition
function potager.spawn(definition) end

---@class (exact) potager.MoveDefinition: potager.RuleDefinition
---@field key? string The letter that takes it up, unless it stands in for the swap.
---@field asks? "nothing" | "cell" | "path" | "direction" A tap, a drag, a chain or an arrow key. Default: a tap.
---@field diagonal? boolean A chain may pass from corner to corner.
---@field revisit? boolean A chain may come back to a cell that it has.
---@field cost? potager.Cost
---@field must_match? boolean Refuses it unless it makes a figure before anything falls.
---For a tap, a cell set will do. An aim with a cell off the board or in a hole is skipped. A broken chain, or the
---wrong number of cells, is an error.
---@field options? fun(board: potager.Board): potager.Cell[][] | potager.Cells The aims for hints and bots to weigh.
---@field effect fun(board: potager.Board, at: potager.MoveAt): boolean?, potager.Text? False declines, and why.
---@field points? number | fun(at: potager.MoveAt, board: potager.Board): number

---A way to spend a move, other than the swap.
---@param definition potager.MoveDefinition
function potager.move(definition) end

---@class (exact) potager.RelicDefinition: potager.RuleDefinition
---@field cost? potager.Cost
---@field without? potager.Ids Definitions that it takes out of play. Its `with` and `without` beat the ruleset's.
---@field add? potager.Amount As in `potager.adjust`, while it is held.
---@field times? potager.Amount
---@field kept? boolean If false, it is only picked: it takes no slot, and can be offered again. Default: true.
---@field when? fun(board: potager.Board): any It is offered only while this is true.
---@field weight? integer How often a shop shows it, from 1 to 100. Default: 10.
---Each counter's `about` names the deed to the player.
---@field unlock? potager.Cost What counters must once have reached, before it is in a player's runs.
---@field sprite? potager.Sprite Default: the shape of its figure.

---A gift that changes which definitions are in play for the rest of a game.
---@param definition potager.RelicDefinition
function potager.relic(definition) end

---@class (exact) potager.RunOption: potager.RuleDefinition
---@field order? integer Its place in the list. Default: last.
---@field without? potager.Ids Definitions that it takes out of play.
---@field relics? potager.Ids What the run starts with.
---@field counters? table<string, integer> What is added to counters at the run's start. It may be negative.
---@field target? number What multiplies each level's score to reach. Default: 1.

---@class (exact) potager.KitDefinition: potager.RunOption
---@field unlock? potager.Cost What counters must once have reached, before it can be chosen.
---@field sprite? potager.Sprite Default: that of its first relic.

---One of the ways to start a run.
---@param definition potager.KitDefinition
function potager.kit(definition) end

---@class (exact) potager.StakeDefinition: potager.RunOption

---One step of a run's difficulty. It opens with a win at the one before, and adds to all before it.
---@param definition potager.StakeDefinition
function potager.stake(definition) end

---@class (exact) potager.RulesetDefinition: potager.Definition
---@field extends? string The ruleset that it starts from.
---@field with? potager.Ids Definitions to add.
---@field without? potager.Ids Definitions to leave out.
---@field contract? "items" | "points" What fills a contract. Default: "items".
---@field opening? "settled" | "random" | "cascade" Default: "settled".
---@field swap? "free" | "must_match" | "none" Default: "free".
---@field fall? "through" | "stop" | "slide" | "none" What blocks, held items and walls do. Default: "through".
---@field stuck? "deal" | "shuffle" | "lose" What follows when no move is left. Default: "deal".
---@field kinds? string What its levels deal, unless they say. Default: "SFPOM".
---@field scale? integer What multiplies every definition's own points, from 1 to 1000. Default: 1.
---@field stars? boolean Whether a win earns stars. Default: true.
---@field lives? integer Default: 3.
---@field lives_refill? boolean Whether a win restores the lives. Default: false.
---@field map? boolean Whether its campaigns have a level map. Default: true, unless it is a mod's and a relic names it.
---@field calm_after? integer | false How many items a turn takes before it calms down. Default: 150.
---@field calm_holds? string | string[] The figures that calm holds back at once. Default: all.

---A set of definitions and settings, for levels to name.
---@param definition potager.RulesetDefinition
function potager.ruleset(definition) end

---@class (exact) potager.KindDefinition
---@field id potager.Kind
---@field name? potager.Text
---@field about? potager.Text
---@field colour? string "#rrggbb"
---@field emoji? string
---@field sprite? potager.Sprite
---A match has the kind of an item in it that is not wild, and one wild item may serve several matches. To credit,
---specials and combos, it is a kind of its own.
---@field wild? boolean It counts as any kind in lines and shapes.
---@field sound? string What plays for its matches, unless the figure has a sound.

---A kind of item.
---@param definition potager.KindDefinition
function potager.kind(definition) end

---Sets or scales points by id, in one ruleset and in those that extend it.
---@param ruleset string
---@param points table<string, number | { times: number } | fun(event: potager.Match, board: potager.Board): number>
function potager.scoring(ruleset, points) end

---Overrides some fields of a definition. A ruleset's `with` and `without` are added to.
---An `emoji` with no `sprite` drops the old sprite.
---@param id string
---@param fields table<string, any>
function potager.change(id, fields) end

---Whether a mod is loaded: a package by its id, and any other by its file's name without the extension.
---@param id string
---@return boolean
function potager.has_mod(id) end

---What the player has chosen for one of the `[settings]` in this package's `mod.toml`.
---@param name string
---@return any value A number, a boolean or a string, like its default.
function potager.setting(name) end

-- What a callback is told ----------------------------------------------------------------------------------------

---@class potager.Event
---@field id string
---@field row integer A match's anchor, or the cell in question.
---@field col integer
---@field kind potager.Kind `nil` where the cell holds no item, or one of no kind.
---@field wave integer 1 for a turn's first.
---@field taken integer How many items it took. Set only while it is scored.
---@field cleared potager.Cells Their cells. Set only while it is scored.
---@field sort "figure" | "special" | "combo" | "bonus" | "tile" | "move" | "script"
local event = {}

---From 0 to 1: how many of a match's own cells are of that kind, or lie in those cells. For anything but a match, it
---is how many of the items that it cleared.
---@param what potager.Kind | potager.Cells
---@return number
function event:share(what) end

---@class potager.Match: potager.Event
---@field cells potager.Cells
---@field size integer
---@field top integer
---@field left integer
---@field bottom integer
---@field right integer
---@field width integer
---@field height integer
---@field direction potager.Direction `nil` unless it is a line.

---@class potager.At: potager.Event

---@class potager.BonusAt: potager.At
---@field choice any A kind's letter, or `{ row = , col = }`, as the bonus asks.

---@class potager.Cell
---@field row integer
---@field col integer

---@class potager.MoveAt: potager.At
---@field choice any Where a drag ends, as `{ row = , col = }`; or a direction, such as "left".
---@field path potager.Cell[] Its cells, in order.

---@class potager.Side
---@field row integer
---@field col integer
---@field kind potager.Kind `nil` for an item of no kind.
---@field special string `nil` for a plain item.

---@class potager.ComboAt: potager.At
---@field first potager.Side Where each side of the pair stands after the swap.
---@field second potager.Side

---@class potager.TileAt: potager.At
---@field layers integer How many are left after this hit.

---@class potager.Turn
---@field waves integer
---@field taken integer
---@field bonus string? The id of the bonus, if one was used.

---@class potager.Swap
---@field from potager.Cell
---@field to potager.Cell
---@field size integer How many cells its figures have, or 2 for a combo.

---@class (exact) potager.Shop
---@field picks? integer How many relics may be taken. Default: 1.
---@field skip? boolean Whether none may be. A player who has taken one, or can take none, may always leave.
---@field reroll? potager.Cost What a new draw costs. There is none without it, or once all are held or on offer.
---@field price? potager.Cost Of a relic that has no `cost`.
---@field slots? integer How many relics can be held.
---@field figure_slots? integer The same for those that bring a figure, if they are counted apart.

-- Cell sets ------------------------------------------------------------------------------------------------------

---An unchanging set of cells, with `|`, `&`, `-`, `==` and `#`. It never holds a hole, or a cell off the board.
---@class potager.Cells
---@operator bor(potager.Cells): potager.Cells
---@operator band(potager.Cells): potager.Cells
---@operator sub(potager.Cells): potager.Cells
---@operator len: integer
local cells = {}

---The set and all within that many cells of it, diagonals included.
---@param reach integer
---@return potager.Cells
function cells:grow(reach) end

---The cells that share a side with one of the set's.
---@return potager.Cells
function cells:beside() end

---The set, moved down and to the right.
---@param rows integer
---@param cols integer
---@return potager.Cells
function cells:shift(rows, cols) end

---@param row integer
---@param col integer
---@return boolean
function cells:has(row, col) end

---In reading order: `for row, col in cells:each() do`.
---@return fun(): integer, integer
function cells:each() end

-- The board ------------------------------------------------------------------------------------------------------

---The board as the wave began. Rows and columns count from 1, at the top left.
---@class potager.Board
---@field rows integer
---@field cols integer
---@field kinds potager.Kind[] The level's kinds.
---@field turn integer 1 in the first turn, and 0 in the opening. Using a bonus is a turn too.
---@field moves_left integer `nil` where moves are not limited.
---@field score integer
---@field swapped_by string? The definition whose `board:swap` is being played out.
local board = {}

---@return potager.Cells
function board:all() end

---@return potager.Cells
function board:none() end

---@param row integer
---@param col integer
---@return potager.Cells
function board:cell(row, col) end

---The cells of a list, such as `at.path`.
---@param list potager.Cell[]
---@return potager.Cells
function board:cells(list) end

---The cells that hold nothing.
---@return potager.Cells
function board:empty() end

---@param row integer
---@return potager.Cells
function board:row(row) end

---@param col integer
---@return potager.Cells
function board:column(col) end

---A whole line through a cell, from edge to edge. "diagonal" gives both diagonals.
---@param row integer
---@param col integer
---@param direction potager.Direction
---@return potager.Cells
function board:line(row, col, direction) end

---A rectangle, corners included.
---@param top integer
---@param left integer
---@param bottom integer
---@param right integer
---@return potager.Cells
function board:rect(top, left, bottom, right) end

---@param kind potager.Kind? `nil` gives no cell.
---@return potager.Cells
function board:of_kind(kind) end

---The items that carry a special, or any special.
---@param id? string
---@return potager.Cells
function board:of_special(id) end

---The cells that have a tile, or any tile.
---@param id? string
---@return potager.Cells
function board:of_tile(id) end

---Each tile of one sort, as the set of its cells.
---@param id string
---@return potager.Cells[]
function board:tiles(id) end

---The legal swaps that fire something, the largest first. Not in `allow`, `when` or `find`.
---@return potager.Swap[]
function board:swaps() end

---@param row integer
---@param col integer
---@return potager.Kind?
function board:kind_at(row, col) end

---@param row integer
---@param col integer
---@return string? id
function board:special_at(row, col) end

---@param row integer
---@param col integer
---@param layer? "under" | "over" Default: the one under the item, or else the one over it.
---@return string? id
---@return integer? layers
function board:tile_at(row, col, layer) end

---The tiles and the counters' cells that the contract still needs or, if there are none, the items.
---@return potager.Cells
function board:wanted() end

---What the contract still asks of a kind, a tile, a counter, or something that must fire.
---@param id string
---@return integer
function board:needed(id) end

---A counter of this level, 0 until set. Keep state here, never in a Lua variable.
---A package has its own counters, and all other files share theirs.
---@param name string
---@return integer
function board:get(name) end

---In `effect` only: sets a counter, at once.
---@param name string
---@param value integer
function board:set(name, value) end

---In `effect` only: takes these cells. A figure that calm holds back takes only its own.
---@param taken potager.Cells
function board:clear(taken) end

---In `effect` only: takes these cells in the next wave, after the fall.
---@param taken potager.Cells
function board:fire(taken) end

---In `effect` only: places an item once the wave has cleared. The first `put` on a cell in a wave wins.
---@param row integer
---@param col integer
---@param kind potager.Kind? `nil` for an item of no kind.
---@param special? string
---@param value? integer
function board:put(row, col, kind, special, value) end

---In `effect` only: lays a tile, from its top left corner, once the wave has cleared.
---@param row integer
---@param col integer
---@param tile string
---@param layers? integer
function board:lay(row, col, tile, layers) end

---In `effect` only: takes away each tile that reaches into these cells, with no hit.
---It counts for the contract, unless the same wave lays it again.
---@param covered potager.Cells
---@param tile? string Default: any.
function board:unlay(covered, tile) end

---In `effect` only: empties these cells, for no credit and no points. It fires nothing, and spares sturdy items.
---@param emptied potager.Cells
function board:remove(emptied) end

---In `effect` only: swaps two items as the player does, with its combo and its anchor.
---@param row integer
---@param col integer
---@param to_row integer
---@param to_col integer
function board:swap(row, col, to_row, to_col) end

---In `effect` only: adds to the contract.
---@param kind potager.Kind
---@param count integer
function board:credit(kind, count) end

---In `effect` only: adds to the stock of a bonus.
---@param bonus string
---@param count? integer Default: 1.
function board:grant(bonus, count) end

---In `effect` only.
---@param count integer
function board:add_moves(count) end

---In `effect` only.
---@param count integer
function board:add_seconds(count) end

---In `effect` only: a number from 1 to `most`, from the game's seeded chance.
---@param most integer
---@return integer
function board:random(most) end

---In `effect` only: up to that many of these cells, at random.
---@param among potager.Cells
---@param count? integer Default: 1.
---@return potager.Cells
function board:pick(among, count) end

---In `effect` only: adds to a counter, at once, and returns its new value.
---@param name string
---@param count? integer Default: 1.
---@return integer value
function board:add(name, count) end

---In `effect` only: adds points, at once. The ruleset's `scale` does not multiply them.
---@param points integer
---@param how? "exact" Keeps them from the adjustments.
function board:add_score(points, how) end

---In `effect` only: loses the level when the turn has settled, unless that turn wins it.
---@param reason potager.Text
function board:lose(reason) end

---What this wave has taken so far.
---@return potager.Cells
function board:taken() end

---The number on an item, or 0.
---@param row integer
---@param col integer
---@return integer
function board:value_at(row, col) end

---The numbers on those items, added up.
---@param set potager.Cells
---@return integer
function board:total_value(set) end

---The cells that items in these have yet to fall through, by the board's flow.
---@param from potager.Cells
---@return potager.Cells
function board:downstream(from) end

---The items whose value is not 0.
---@return potager.Cells
function board:with_value() end

---In `effect` only: puts a number from 0 to 9,999 on an item, at once. The number travels with the item.
---More is capped, and `check` warns.
---@param row integer
---@param col integer
---@param value integer
function board:set_value(row, col, value) end

---In `effect` only: adds to the number on each of those items, at once. A number stops at 0 and at 9,999.
---@param set potager.Cells
---@param amount integer
function board:add_value(set, amount) end

---In `effect` only: moves an item or filler, after the clearing and before the fall, whatever holds and walls.
---A move from a taken cell, to a hole or a blocked cell, or to where an earlier one goes, does nothing.
---An item that is landed on is lost, for no credit.
---@param row integer
---@param col integer
---@param to_row integer
---@param to_col integer
function board:move(row, col, to_row, to_col) end

---In `effect` only: takes these cells, sturdy items too.
---@param taken potager.Cells
function board:collect(taken) end

---In `effect` only: replaces all of the board's flow, from this wave's fall on.
---@param direction "down" | "up" | "left" | "right"
function board:set_gravity(direction) end

---Whether a definition is in play, or a relic is held.
---@param id string
---@return boolean
function board:has(id) end

---The ruleset's relics that are not yet held.
---@return string[]
function board:relics() end

---In a "won" listener: draws some of these relics, for the player to pick one.
---@param ids string[]
---@param count? integer Default: 3. At most 9.
---@param shop? potager.Shop Makes it a shop, where a relic that is held sells for half its cost, rounded down.
function board:offer(ids, count, shop) end

---Shows a few words across the board, or rising from some cells.
---@param text potager.Text
---@param from? potager.Cells
function board:say(text, from) end

---Shows what stands in some cells flinching, or being defeated.
---@param reaction "flinch" | "defeat"
---@param targets potager.Cells
function board:show(reaction, targets) end

---Shows something flying from a cell to each of some others.
---@param row integer
---@param col integer
---@param targets potager.Cells
function board:fly(row, col, targets) end

---Plays a sound.
---@param id string
function board:sound(id) end
