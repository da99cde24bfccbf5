test("Buy", { tags = { "shop" }, timeout = 2 })
expect { ["gold"] = 100 }
guard "gold"
press "B"
expect { ["gold"] = changed_by(-10) }

play "twice"
expect { ["gold"] = 70, looks_like("bar", { x = 60, y = 100 }) }
