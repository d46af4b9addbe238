SwaggerUIBundle({
  dom_id: "#swagger",
  url: document.getElementById("swagger").dataset.url,
  docExpansion: "none",
  filter: true,
  validatorUrl: null, // which is another site
});
