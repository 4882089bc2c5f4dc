potager.kind { id = "S", name = { en = "sun", fr = "soleil" }, colour = "#ffd93b", emoji = "🌞" }
potager.kind { id = "F", name = { en = "strawberry", fr = "fraise" }, colour = "#ff4d6d", emoji = "🍓" }
potager.kind { id = "P", name = { en = "apple", fr = "pomme" }, colour = "#5fd35f", emoji = "🍏" }
potager.kind { id = "O", name = { en = "onion", fr = "oignon" }, colour = "#b78cff", emoji = "🧅" }
potager.kind { id = "M", name = { en = "mandarin", fr = "mandarine" }, colour = "#ff9024", emoji = "🍊" }
