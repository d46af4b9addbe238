// Swagger UI leaves its title and its filter outside any landmark, and skips a level of headings.
const within = (attributes, heading) => (Original, { React: { createElement } }) => (props) =>
  createElement("div", attributes, heading && createElement("h2", null, heading), createElement(Original, props));

const wrapComponents = {
  InfoContainer: within({ role: "banner" }),
  FilterContainer: within({ role: "search" }),
  operations: within(null, "Routes"),
};

SwaggerUIBundle({
  dom_id: "#swagger",
  url: document.getElementById("swagger").dataset.url,
  docExpansion: "none",
  filter: true,
  syntaxHighlight: false, // its colours are too faint
  plugins: [{ wrapComponents }],
  validatorUrl: null, // which is another site
});
