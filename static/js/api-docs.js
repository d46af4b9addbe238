SwaggerUIBundle({
  dom_id: "#swagger",
  url: document.getElementById("swagger").dataset.url,
  deepLinking: true,
  docExpansion: "none",
  filter: true,
  validatorUrl: null, // which is another site
});
