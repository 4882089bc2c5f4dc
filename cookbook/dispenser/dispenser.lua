-- Every fourth item that enters through a hopper is a pod.

potager.tile { id = "hopper", name = { en = "Hopper", fr = "Trémie" }, rules = {},
  mark = "h", colour = "#e0a030", hit_by = {} }

potager.spawn {
  id = "dispense",
  tile = "hopper",
  every = 4,
  item = function(board)
    local kinds = board.kinds
    return kinds[board:random(#kinds)], "pod"
  end,
}
