"""What the pages share: the scene, the chart component, figures and the server's set-up."""
