// Runs before a crawled page is parsed, and forbids it to send forms. The policy outlives its tag.
if (!document.documentElement) {
  const [root, head, policy] = ["html", "head", "meta"].map((tag) => document.createElement(tag));
  Object.assign(policy, { httpEquiv: "Content-Security-Policy", content: "form-action 'none'" });
  document.appendChild(root).appendChild(head).append(policy);
  root.remove();
}
