<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.barrow</groupId>
    <artifactId>barrow</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>barrow-torch</artifactId>
  <description>Barrow's losses and a robust WGAN-GP on PyTorch</description>

  <properties>
    <barrow.module>dev.barrow.torch</barrow.module>
    <torch.version>2.13.0-${javacpp.version}</torch.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.barrow</groupId>
      <artifactId>barrow-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>pytorch</artifactId>
      <version>${torch.version}</version>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>pytorch</artifactId>
      <version>${torch.version}</version>
      <classifier>${barrow.platform}</classifier>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>openblas</artifactId>
      <version>0.3.34-${javacpp.version}</version>
      <classifier>${barrow.platform}</classifier>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>javacpp</artifactId>
      <version>${javacpp.version}</version>
      <classifier>${barrow.platform}</classifier>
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
