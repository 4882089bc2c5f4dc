-- Every fourth item that enters through a hopper is a pod.

potager.tile { id = "hopper", name = { en = "Hopper", fr = "Trémie" }, rules = {},
  mark = "h", colour = "#e0a030", hit_by = {} }

potager.spawn {
  id = "dispense",
  tile = "hopper",
  item = function(board)
    if board:add("dispensed", 1) % 4 == 0 then
      return board.kinds[board:random(#board.kinds)], "pod"
    end
  end,
}
