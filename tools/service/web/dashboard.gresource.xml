<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/retake/dashboard">
    <file>index.html</file>
    <file>dashboard.css</file>
    <file>dashboard.js</file>
  </gresource>
</gresources>
