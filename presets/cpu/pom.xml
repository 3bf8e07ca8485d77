<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.barrow</groupId>
    <artifactId>barrow-presets</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>barrow-presets-cpu</artifactId>
  <description>The JavaCPP binding of the CPU library, with its native code</description>

  <properties>
    <barrow.module>dev.barrow.presets.cpu</barrow.module>
    <preset.class>dev.barrow.presets.cpu.Cpu</preset.class>
  </properties>
</project>
