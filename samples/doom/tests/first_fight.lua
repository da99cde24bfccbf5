test "First fight"

expect { looks_like("start", { x = 100, y = 80 }) }

press "Escape"
expect { looks_like("step_1", { x = 80, y = 100 }) }

press "Return"
expect { looks_like("step_2", { x = 80, y = 80 }) }

press "Return"
expect { looks_like("step_3", { x = 100, y = 80 }) }

press "Return"
expect { looks_like("step_4", { x = 0, y = 160 }) }

gm "idkfa"
expect { looks_like("step_5", { x = 180, y = 200 }) }

press "3"
expect { looks_like("step_6", { x = 0, y = 200 }) }

play "play_1"
expect { looks_like("step_7", { x = 0, y = 200 }) }
