<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.barrow</groupId>
    <artifactId>barrow</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>

  <artifactId>barrow-report</artifactId>
  <description>Writes results as text, JSON, CSV and HTML</description>

  <properties>
    <barrow.module>dev.barrow.report</barrow.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.barrow</groupId>
      <artifactId>barrow-core</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.barrow</groupId>
      <artifactId>barrow-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
