namespace K; public class AuditAttribute : System.Attribute { }
