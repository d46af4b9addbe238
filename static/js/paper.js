Destino.on("click", "[data-print]", () => print());
